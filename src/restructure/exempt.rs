//! The classes that a stage makes no sense for, and the boundaries that no code may cross.
