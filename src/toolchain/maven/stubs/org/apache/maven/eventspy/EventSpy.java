package org.apache.maven.eventspy;

/** Maven's own interface takes this one's place when the extension runs. */
public interface EventSpy {
    interface Context {}

    void init(Context context);

    void onEvent(Object event);

    void close();
}
