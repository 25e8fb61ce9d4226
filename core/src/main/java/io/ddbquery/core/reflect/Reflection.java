package io.ddbquery.core.reflect;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reaches what one jar cannot link to on every version of an engine. It fails as a direct call
 * would: what is missing is a {@link LinkageError}, and what the callee throws passes through, with
 * a checked exception as the cause of an {@link IllegalStateException}.
 */
public final class Reflection {
  private static final ClassValue<Map<String, List<Method>>> METHODS =
      new ClassValue<Map<String, List<Method>>>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          return Arrays.stream(type.getMethods()).collect(Collectors.groupingBy(Method::getName));
        }
      };

  private Reflection() {}

  /** Whether the type has a public method of this name. */
  public static boolean has(Class<?> type, String method) {
    return METHODS.get(type).containsKey(method);
  }

  /** Calls the public method that takes these arguments. */
  public static @Nullable Object call(Object target, String method, Object... arguments) {
    return invoke(find(target.getClass(), method, arguments), target, arguments);
  }

  /** As {@link #call}, for a method that never gives null. */
  public static Object require(Object target, String method, Object... arguments) {
    return requireNonNull(call(target, method, arguments), method);
  }

  /** Calls a static method that never gives null. */
  public static Object callStatic(Class<?> type, String method, Object... arguments) {
    return requireNonNull(invoke(find(type, method, arguments), null, arguments), method);
  }

  /** As {@link #call}, for a method of any visibility that the target's own class declares. */
  public static @Nullable Object callHidden(Object target, String name, Object... arguments) {
    for (Method method : target.getClass().getDeclaredMethods()) {
      if (method.getName().equals(name) && takes(method, arguments)) {
        method.setAccessible(true);
        return invoke(method, target, arguments);
      }
    }
    throw new NoSuchMethodError(target.getClass().getName() + "." + name);
  }

  public static <T> T create(Class<T> type, Object... arguments) {
    return construct(type, type.getConstructors(), arguments);
  }

  /** As {@link #create}, with a constructor of any visibility. */
  public static <T> T createHidden(Class<T> type, Object... arguments) {
    Constructor<?>[] constructors = type.getDeclaredConstructors();
    AccessibleObject.setAccessible(constructors, true);
    return construct(type, constructors, arguments);
  }

  private static <T> T construct(Class<T> type, Constructor<?>[] constructors, Object[] arguments) {
    for (Constructor<?> constructor : constructors) {
      if (takes(constructor, arguments)) {
        try {
          return type.cast(constructor.newInstance(arguments));
        } catch (ReflectiveOperationException e) {
          throw failure(e);
        }
      }
    }
    throw new NoSuchMethodError(type.getName() + ".<init>");
  }

  /** A field that the class itself declares, of any visibility. */
  public static Field field(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new NoSuchFieldError(owner.getName() + "." + name);
    }
  }

  /** The owner is null for a static field. */
  public static @Nullable Object read(Field field, @Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw failure(e);
    }
  }

  /** The value of a field that the class itself declares, and that is never null. */
  public static Object read(Class<?> declarer, String name, @Nullable Object owner) {
    return requireNonNull(read(field(declarer, name), owner), name);
  }

  public static void write(Field field, Object owner, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw failure(e);
    }
  }

  /** A copy of an array, a Java collection, or a collection or option of any Scala. */
  public static <T> List<T> elements(Object collection, Class<T> type) {
    List<T> elements = new ArrayList<>();
    if (collection instanceof Iterable) {
      ((Iterable<?>) collection).forEach(element -> elements.add(type.cast(element)));
    } else if (collection instanceof Object[]) {
      Arrays.stream((Object[]) collection).forEach(element -> elements.add(type.cast(element)));
    } else {
      Object rest = require(collection, "toList");
      for (; !(Boolean) require(rest, "isEmpty"); rest = require(rest, "tail")) {
        elements.add(type.cast(call(rest, "head")));
      }
    }
    return elements;
  }

  /** The elements of what a getter gives; none if it gives null. */
  public static <T> List<T> list(Object owner, String getter, Class<T> type) {
    Object collection = call(owner, getter);
    return collection == null ? new ArrayList<>() : elements(collection, type);
  }

  private static Method find(Class<?> type, String name, Object[] arguments) {
    for (Method method : METHODS.get(type).getOrDefault(name, Collections.emptyList())) {
      if (takes(method, arguments)) {
        return method;
      }
    }
    throw new NoSuchMethodError(type.getName() + "." + name);
  }

  private static boolean takes(Executable code, Object[] arguments) {
    Class<?>[] types = code.getParameterTypes();
    boolean fits = types.length == arguments.length;
    for (int i = 0; fits && i < types.length; i++) {
      fits = MethodType.methodType(types[i]).wrap().returnType().isInstance(arguments[i]);
    }
    return fits;
  }

  private static @Nullable Object invoke(
      Method method, @Nullable Object target, Object[] arguments) {
    if (!Modifier.isPublic(method.getDeclaringClass().getModifiers())) {
      method.setAccessible(true);
    }
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  private static RuntimeException failure(ReflectiveOperationException e) {
    Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
    if (cause instanceof Error) {
      throw (Error) cause;
    }
    return cause instanceof RuntimeException
        ? (RuntimeException) cause
        : new IllegalStateException(cause);
  }
}
