rootProject.name = "shop"
include("red", "report", "app", "core", "legacy")
