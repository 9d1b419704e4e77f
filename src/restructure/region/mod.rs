//! A run of statements, and what it takes to make a method of it.
