package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.Input;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/** Reaches into the LWJGL3 back end, whose classes differ between releases while these members stay the same. */
final class Lwjgl3Access {
    final Class<?> graphicsClass;
    final Method updateInput;
    private final MethodHandle updateInputHandle;
    private final Method clearPolling;
    private final Field listener;
    private final Field graphics;
    private final Field input;
    private final Field iconified;
    private final Field deltaTime;

    Lwjgl3Access(Class<?> window) {
        listener = EngineReflection.field(window, "listener");
        graphics = EngineReflection.field(window, "graphics");
        input = EngineReflection.field(window, "input");
        iconified = EngineReflection.field(window, "iconified");
        graphicsClass = graphics.getType();
        deltaTime = EngineReflection.field(graphicsClass, "deltaTime");
        updateInput = EngineReflection.method(input.getType(), "update");
        updateInputHandle = EngineReflection.handle(input.getType(), "update")
                .asType(MethodType.methodType(void.class, Object.class));
        // The first releases do it in update.
        clearPolling = Stream.of(input.getType().getDeclaredMethods())
                        .anyMatch(method -> method.getName().equals("prepareNext"))
                ? EngineReflection.method(input.getType(), "prepareNext")
                : updateInput;
    }

    ApplicationListener listenerOf(Object window) {
        return (ApplicationListener) EngineReflection.get(listener, window);
    }

    Graphics graphicsOf(Object window) {
        return (Graphics) EngineReflection.get(graphics, window);
    }

    Input inputOf(Object window) {
        return (Input) EngineReflection.get(input, window);
    }

    boolean isMinimised(Object window) {
        return (Boolean) EngineReflection.get(iconified, window);
    }

    void setDelta(Graphics ofWindow, float seconds) {
        ReflectiveFields.set(deltaTime, ofWindow, seconds);
    }

    /** Ends what the input reports as just pressed or just moved, as the end of a frame does. */
    void clearPolling(Input ofWindow) {
        EngineReflection.call(clearPolling, ofWindow);
    }

    /** Hands the waiting events to the input's processor. What that throws passes through. */
    void update(Object ofWindow) {
        try {
            updateInputHandle.invokeExact(ofWindow);
        } catch (Throwable e) {
            throw EngineReflection.rethrow(e);
        }
    }
}
