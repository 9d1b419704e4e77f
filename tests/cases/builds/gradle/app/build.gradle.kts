plugins { `java-library` }

dependencies {
    implementation(project(":core"))
    compileOnly("org.projectlombok:lombok:1.18.48")
    annotationProcessor("org.projectlombok:lombok:1.18.48")
}

val templates = tasks.register<Copy>("templates") {
    from("src/templates")
    into(layout.buildDirectory.dir("generated/templates"))
}
sourceSets.main { java.srcDir(templates) }

tasks.compileJava { options.compilerArgs.add("-parameters") }

tasks.test {
    useJUnitPlatform { excludeTags("slow") }
    maxHeapSize = "200m"
    jvmArgs("-Dflag=true")
    systemProperty("zone", "eu west")
    environment("SHOP", "open")
    filter { excludeTestsMatching("*ManualTest") }
}
