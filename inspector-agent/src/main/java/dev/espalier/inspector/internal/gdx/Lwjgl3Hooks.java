package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Graphics;
import dev.espalier.inspector.internal.agent.hooks.GameRoute;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.gdx.calls.GameCalls;
import dev.espalier.inspector.internal.gdx.capture.FrameCapture;
import dev.espalier.inspector.internal.gdx.entities.GdxEntityIndex;
import dev.espalier.inspector.internal.gdx.pause.FrozenPicture;
import dev.espalier.inspector.internal.gdx.pause.PausedInput;
import dev.espalier.inspector.internal.gdx.pause.PausedStages;
import dev.espalier.inspector.internal.gdx.pause.PausedTimers;
import dev.espalier.inspector.internal.gdx.pixels.PixelJobs;
import dev.espalier.inspector.internal.gdx.pixels.RecordedPictureEncoder;
import dev.espalier.inspector.internal.gdx.textures.TextureHooks;
import dev.espalier.inspector.internal.gdx.textures.TextureJobs;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The hook sites in the LWJGL3 back end. Its loop is already running, so they lie in what the loop calls. */
public final class Lwjgl3Hooks extends GdxHooks {
    private final Class<?> windowClass = Objects.requireNonNull(find("com.badlogic.gdx.backends.lwjgl3.Lwjgl3Window"));
    private final Lwjgl3Access backend = new Lwjgl3Access(windowClass);
    private final GameCalls calls = new GameCalls();
    private final FrameCapture capture = new FrameCapture();

    @Override
    GdxFrame newFrame(GdxEntityIndex index) {
        calls.open(true);
        return new Lwjgl3Frame(index, backend, calls, capture, this::report);
    }

    @Override
    List<HookSite> backendSites() {
        EngineReflection.preload(
                Lwjgl3Frame.class,
                FrozenPicture.class,
                PausedInput.class,
                PausedStages.class,
                PausedTimers.class,
                RecordedPictureEncoder.class);
        PixelJobs.bindTo(calls);
        TextureJobs.bindTo(calls);
        GameRoute.register(calls);
        Method render = EngineReflection.method(ApplicationListener.class, "render");
        List<HookSite> sites = new ArrayList<>(List.of(
                HookSite.insteadOf(windowClass, "update", render, this::render),
                HookSite.insteadOf(windowClass, "update", backend.updateInput, this::processInput),
                HookSite.exit(windowClass, "update", (window, same) -> updated(window)),
                HookSite.entry(windowClass, "dispose", (window, same) -> disposing(window))));
        // A resize renders at once, from a place that has moved between releases.
        Stream.of("", "$1", "$1$1")
                .map(suffix -> find(backend.graphicsClass.getName() + suffix))
                .filter(Objects::nonNull)
                .forEach(owner ->
                        sites.add(HookSite.insteadOf(owner, HookSite.ANY_METHOD, render, this::renderResized)));
        for (String gl : List.of(".Lwjgl3GL20", ".angle.Lwjgl3GLES20")) {
            Class<?> implementation = find(windowClass.getPackageName() + gl);
            if (implementation != null && implementation.getClassLoader() == windowClass.getClassLoader()) {
                sites.addAll(TextureHooks.uploadSites(implementation, this::report));
            }
        }
        sites.addAll(TextureHooks.frameBufferSites(windowClass.getClassLoader(), this::report));
        return sites;
    }

    @Override
    public List<HookSite> onDemandSites() {
        // A class of another loader could not call the hooks.
        return Graphics.class.getClassLoader() == windowClass.getClassLoader() ? capture.bindTo(calls) : List.of();
    }

    @Override
    public void demandEnded() {
        capture.release();
    }

    private void render(Object window, Object game) {
        if (frame() instanceof Lwjgl3Frame frame) {
            frame.render(window);
        } else {
            ((ApplicationListener) game).render();
        }
    }

    private void renderResized(Object caller, Object game) {
        if (frame() instanceof Lwjgl3Frame frame) {
            frame.renderResized((ApplicationListener) game);
        } else {
            ((ApplicationListener) game).render();
        }
    }

    private void processInput(Object window, Object input) {
        if (frame() instanceof Lwjgl3Frame frame) {
            frame.processInput(window);
        } else {
            backend.update(input);
        }
    }

    private void updated(Object window) {
        if (frame() instanceof Lwjgl3Frame frame) {
            frame.updated(window);
        }
        followOrLeave();
    }

    private void disposing(Object window) {
        try {
            if (frame() instanceof Lwjgl3Frame frame) {
                frame.disposing(window);
            }
        } catch (Throwable e) {
            report(e);
        }
    }
}
