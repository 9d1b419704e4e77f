import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;

/** Prints each query that runs, with its bound values, and refuses what a driver refuses. */
final class RecordingDatabase {
    private RecordingDatabase() {}

    static Connection connect() {
        return (Connection) handle(Connection.class, null, new boolean[1]);
    }

    private static Object handle(Class<?> type, String sql, boolean[] closed) {
        Map<Object, Object> values = new TreeMap<>();
        ClassLoader loader = RecordingDatabase.class.getClassLoader();
        return Proxy.newProxyInstance(loader, new Class<?>[] {type}, (self, method, arguments) -> {
            String name = method.getName();
            if (name.equals("close")) {
                closed[0] |= type != ResultSet.class;
                return null;
            }
            if (closed[0]) {
                throw new SQLException("closed");
            }
            if (name.startsWith("prepare") || name.equals("createStatement")) {
                String text = name.startsWith("prepare") ? (String) arguments[0] : null;
                return handle(method.getReturnType(), text, new boolean[1]);
            }
            if (name.startsWith("set") && method.getDeclaringClass() == PreparedStatement.class) {
                values.put(arguments[0], arguments[1]);
            }
            if (name.equals("addBatch") || name.startsWith("execute") && !name.endsWith("Batch")) {
                if ((sql == null) == (arguments == null)) {
                    throw new SQLException("wrong kind of statement");
                }
                System.out.println(sql == null ? arguments[0] : sql + " " + values);
            }
            Class<?> result = method.getReturnType();
            if (result.isInterface()) {
                return handle(result, null, closed);
            }
            return result == int.class ? (Object) 0 : result == boolean.class ? (Object) false : null;
        });
    }
}
