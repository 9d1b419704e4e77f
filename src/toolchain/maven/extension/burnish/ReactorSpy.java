package burnish;

import static burnish.Reflect.call;
import static burnish.Reflect.id;
import static burnish.Reflect.items;

import java.util.ArrayList;
import java.util.List;
import org.apache.maven.eventspy.EventSpy;

/** Records the modules, what each needs, and how each ends. */
public final class ReactorSpy implements EventSpy {
    @Override
    public void init(Context context) {}

    @Override
    public void onEvent(Object event) {
        if (!event.getClass().getName().endsWith("ExecutionEvent")) {
            return;
        }
        try {
            String type = call(event, "getType").toString();
            if (type.equals("SessionStarted")) {
                recordModules(call(event, "getSession"));
            } else if (type.equals("ProjectSucceeded")) {
                Channel.record("passed", "module", id(call(event, "getProject")));
            } else if (type.equals("ProjectFailed")) {
                Throwable cause = (Throwable) call(event, "getException");
                String said = cause == null ? "" : cause.getMessage();
                Channel.record("failed", "module", id(call(event, "getProject")), "text", said);
            }
        } catch (ReflectiveOperationException | RuntimeException cause) {
            Channel.problem("this version of Maven can't be read: " + cause);
        }
    }

    @Override
    public void close() {}

    private static void recordModules(Object session) throws ReflectiveOperationException {
        Object graph = call(session, "getProjectDependencyGraph");
        for (Object project : items(call(session, "getProjects"))) {
            List<String> needs = new ArrayList<>();
            for (Object upstream : items(call(graph, "getUpstreamProjects", project, false))) {
                needs.add(id(upstream));
            }
            Channel.record("module", "module", id(project), "folder", call(project, "getBasedir"), "needs", needs);
        }
    }
}
