package org.apache.maven.execution;

/** Maven's own class takes this one's place when the extension runs. */
public class MojoExecutionEvent {}
