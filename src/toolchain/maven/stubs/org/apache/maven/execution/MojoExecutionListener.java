package org.apache.maven.execution;

/** Maven's own interface takes this one's place when the extension runs. */
public interface MojoExecutionListener {
    void beforeMojoExecution(MojoExecutionEvent event);

    void afterMojoExecutionSuccess(MojoExecutionEvent event);

    void afterExecutionFailure(MojoExecutionEvent event);
}
