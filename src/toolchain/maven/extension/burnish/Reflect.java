package burnish;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Reaches Maven and its plugins by name, so that one extension suits all their versions. */
final class Reflect {
    private Reflect() {}

    static Object call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                    method.setAccessible(true);
                    return method.invoke(target, arguments);
                }
                boolean takesNone = method.isVarArgs() && method.getParameterCount() == 1;
                if (method.getName().equals(name) && takesNone && arguments.length == 0) {
                    method.setAccessible(true);
                    Class<?> each = method.getParameterTypes()[0].getComponentType();
                    return method.invoke(target, Array.newInstance(each, 0));
                }
            }
        }
        throw new NoSuchMethodException(target.getClass().getName() + "." + name);
    }

    /** Null if this version has no such getter. */
    static Object optional(Object target, String name) throws ReflectiveOperationException {
        try {
            return call(target, name);
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    static Field field(Object target, String name) throws NoSuchFieldException {
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new NoSuchFieldException(target.getClass().getName() + "." + name);
    }

    /** The items of a collection or an array. Null has none. */
    static List<Object> items(Object many) {
        if (many instanceof Object[]) {
            return new ArrayList<>(Arrays.asList((Object[]) many));
        }
        return many == null ? new ArrayList<>() : new ArrayList<>((Collection<?>) many);
    }

    static String text(Object value) {
        return value == null ? "" : value.toString().trim();
    }

    static String id(Object project) throws ReflectiveOperationException {
        return call(project, "getGroupId") + ":" + call(project, "getArtifactId");
    }
}
