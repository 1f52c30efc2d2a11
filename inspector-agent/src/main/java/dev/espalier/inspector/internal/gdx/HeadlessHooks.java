package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Graphics;
import dev.espalier.inspector.internal.agent.hooks.GameRoute;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.gdx.calls.GameCalls;
import dev.espalier.inspector.internal.gdx.entities.GdxEntityIndex;
import dev.espalier.inspector.internal.gdx.pause.PausedTimers;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The hook site in the headless back end. Its loop calls {@code render} itself and is already running, so a frame ends
 * where the next one runs its posted tasks. With no window to keep alive, a pause waits there.
 */
public final class HeadlessHooks extends GdxHooks {
    private final Class<?> application =
            Objects.requireNonNull(find("com.badlogic.gdx.backends.headless.HeadlessApplication"));
    private final VarHandle running = EngineReflection.variable(application, "running");
    private final Field graphics = EngineReflection.field(application, "graphics");
    private final Field deltaTime = EngineReflection.field(graphics.getType(), "deltaTime");
    private final Field lastTime = EngineReflection.field(graphics.getType(), "lastTime");
    private final GameCalls calls = new GameCalls();
    private WeakReference<@Nullable ApplicationListener> game = new WeakReference<>(null);

    @Override
    GdxFrame newFrame(GdxEntityIndex index) {
        calls.open(false);
        return new GdxFrame(index, this::report) {
            @Override
            boolean hasWindow() {
                return false;
            }

            @Override
            void leave() {
                super.leave();
                calls.close();
            }
        };
    }

    @Override
    List<HookSite> backendSites() {
        EngineReflection.preload(GdxFrame.class, PausedTimers.class);
        GameRoute.register(calls);
        HookSite frameEnd = HookSite.exit(application, "executeRunnables", (self, same) -> {
            try {
                betweenFrames(self);
            } catch (Throwable e) {
                report(e);
            }
        });
        // A class of another loader could not call the hooks.
        return ApplicationListener.class.getClassLoader() != application.getClassLoader()
                ? List.of(frameEnd)
                : List.of(
                        frameEnd,
                        new HookSite(
                                ApplicationListener.class,
                                "render\\(\\)V",
                                HookSite.Place.CATCH_IN_SUBCLASSES,
                                "",
                                this::absorbs));
    }

    private boolean absorbs(Object listener, Object thrown) {
        GdxFrame frame = frame();
        return frame != null
                && game.refersTo((ApplicationListener) listener)
                && frame.absorbs((ApplicationListener) listener, (Throwable) thrown);
    }

    private void betweenFrames(Object self) {
        ApplicationListener listener = ((Application) self).getApplicationListener();
        if (!game.refersTo(listener)) {
            game = new WeakReference<>(listener);
            met(listener);
        }
        followOrLeave();
        GdxFrame frame = frame();
        if (frame == null) {
            return;
        }
        if (!(boolean) running.get(self)) {
            frame.close();
            return;
        }
        frame.end(true);
        while (frame() != null && !frame.begin(frame.render)) {
            frame.pace();
            frame.end(true);
            followOrLeave();
        }
        float delta = frame.takeDelta();
        Graphics clock = (Graphics) EngineReflection.get(graphics, self);
        if (delta >= 0) {
            ReflectiveFields.set(deltaTime, clock, delta);
            ReflectiveFields.set(lastTime, clock, System.nanoTime());
        }
        if (!calls.speed.isNormal()) {
            ReflectiveFields.set(deltaTime, clock, calls.speed.apply(clock.getDeltaTime(), true));
        }
    }
}
