package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.BitmapFontCache;
import com.badlogic.gdx.graphics.g2d.CpuSpriteBatch;
import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.SpriteCache;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.renderers.BatchTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.OrthoCachedTiledMapRenderer;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The hook sites in libGDX's renderers, scene2d's groups and the tile map renderers. They pass on to the recorder of
 * the frame that is being captured, and a fault in it ends only that capture.
 */
final class DrawingHooks {
    private static final String GRAPHICS = "com/badlogic/gdx/graphics/";
    private static final Function<Object, OpenRenderer> SPRITES = OpenSpriteBatch::new;
    private static final Function<Object, OpenRenderer> POLYGONS = OpenPolygonBatch::new;
    private static final Function<Object, OpenRenderer> SHAPES = OpenShapeRenderer::new;

    /** The methods of a batch that flush it. */
    private static final Map<String, FlushReason> BATCH_REASONS = new TreeMap<>(Map.of(
            "end", FlushReason.END,
            "switchTexture", FlushReason.TEXTURE,
            "enableBlending", FlushReason.BLENDING,
            "disableBlending", FlushReason.BLENDING,
            "setBlendFunction", FlushReason.BLENDING,
            "setBlendFunctionSeparate", FlushReason.BLENDING,
            "setShader", FlushReason.SHADER,
            "setProjectionMatrix", FlushReason.PROJECTION,
            "setTransformMatrix", FlushReason.TRANSFORM));

    private interface Reaction {
        void run(FrameRecorder recorder, Object self, Object argument);
    }

    private final List<HookSite> sites = new ArrayList<>();

    /** Only the thread that is named here reads the fields below. */
    private @Nullable Thread thread;

    private @Nullable FrameRecorder recorder;
    private @Nullable Throwable fault;

    void start(FrameRecorder newRecorder) {
        recorder = newRecorder;
        fault = null;
        thread = Thread.currentThread();
    }

    /** Gives what went wrong in the recorder, if anything did. */
    @Nullable
    Throwable stop() {
        Throwable thrown = fault;
        thread = null;
        recorder = null;
        fault = null;
        return thrown;
    }

    List<HookSite> sites() {
        List<Runnable> groups = List.of(
                this::addSpriteBatch,
                this::addPolygonBatch,
                this::addShapeRenderer,
                this::addSpriteCache,
                this::addText,
                this::addGroups,
                this::addTileMaps,
                this::addCachedTileMaps);
        for (Runnable group : groups) {
            try {
                group.run();
            } catch (NoClassDefFoundError shrunkAway) {
                // A game that lacks a class does not draw with it.
            }
        }
        return sites;
    }

    private @Nullable FrameRecorder active() {
        return thread == Thread.currentThread() ? recorder : null;
    }

    private void fail(Throwable thrown) {
        fault = thrown;
        recorder = null;
    }

    private BiConsumer<Object, Object> listener(Reaction reaction) {
        return (self, argument) -> {
            FrameRecorder current = active();
            if (current != null) {
                try {
                    reaction.run(current, self, argument);
                } catch (Throwable e) {
                    fail(e);
                }
            }
        };
    }

    private void around(Class<?> owner, String method, Reaction entry, Reaction exit) {
        sites.add(HookSite.entry(owner, method, listener(entry)));
        sites.add(HookSite.exit(owner, method, listener(exit)));
    }

    private void addReason(Class<?> owner, String method, FlushReason reason) {
        around(owner, method, (to, self, argument) -> to.mayFlush(reason), (to, self, same) -> to.mayFlushEnded());
    }

    /** This one runs for each sprite, so it goes through no shared lambda that the JIT could not see through. */
    private void addDraws(Class<?> batch, Function<Object, OpenRenderer> opener) {
        BiPredicate<Object, Object> listener = (self, argument) -> {
            FrameRecorder current = active();
            if (current != null) {
                try {
                    current.drawing(self, opener);
                } catch (Throwable e) {
                    fail(e);
                }
            }
            return true;
        };
        // A sprite batch passes a draw with only a position on to another overload.
        Stream.of(batch.getDeclaredMethods())
                .filter(method -> method.getName().equals("draw")
                        && (method.getParameterCount() > 3 || batch != SpriteBatch.class))
                .map(method -> "draw" + Type.getMethodDescriptor(method))
                .forEach(method -> sites.add(new HookSite(batch, method, HookSite.Place.ENTRY, "", listener)));
    }

    private void addSpriteBatch() {
        String render = "render(L" + GRAPHICS + "glutils/ShaderProgram;IIIZ)V";
        sites.add(HookSite.entry(Mesh.class, render, listener((to, mesh, shader) -> to.rendering((Mesh) mesh))));
        addDraws(SpriteBatch.class, SPRITES);
        BATCH_REASONS.forEach((method, reason) -> addReason(SpriteBatch.class, method, reason));
        addDraws(CpuSpriteBatch.class, SPRITES);
    }

    private void addPolygonBatch() {
        addDraws(PolygonSpriteBatch.class, POLYGONS);
        BATCH_REASONS.forEach((method, reason) -> addReason(PolygonSpriteBatch.class, method, reason));
    }

    private void addShapeRenderer() {
        String begin = "begin(L" + GRAPHICS + "glutils/ShapeRenderer$ShapeType;)V";
        sites.add(HookSite.exit(
                ShapeRenderer.class,
                begin,
                listener((to, self, same) -> ((OpenShapeRenderer) to.open(self, SHAPES)).begun())));
        around(
                ShapeRenderer.class,
                "check",
                (to, self, type) -> {
                    ((OpenShapeRenderer) to.open(self, SHAPES)).preferredType = type;
                    to.drawing(self, SHAPES);
                    to.mayFlush(FlushReason.FULL);
                },
                (to, self, same) -> to.mayFlushEnded());
        addReason(ShapeRenderer.class, "end", FlushReason.END);
        addReason(ShapeRenderer.class, "set", FlushReason.SHAPE_TYPE);
        addReason(ShapeRenderer.class, "flush", FlushReason.FLUSH);
    }

    private void addSpriteCache() {
        BiConsumer<Object, Object> drawing =
                listener((to, self, id) -> to.drawingCache((SpriteCache) self, (Integer) id));
        sites.add(HookSite.entryWithInt(SpriteCache.class, "draw(I)V", (self, id) -> {
            if (active() != null) {
                drawing.accept(self, id);
            }
        }));
    }

    private void addText() {
        around(
                BitmapFontCache.class,
                "draw",
                (to, self, batch) -> to.owners.setText(true),
                (to, self, same) -> to.owners.setText(false));
    }

    /** A game's actors override {@code draw}, so the hook is where their parent calls it. */
    private void addGroups() {
        BiConsumer<Object, Object> drawing = listener((to, actor, same) -> to.owners.setActor((Actor) actor));
        Method draw = EngineReflection.method(Actor.class, "draw", Batch.class, float.class);
        sites.add(HookSite.guard(Group.class, "drawChildren", draw, (actor, thrown) -> {
            if (thrown == null) {
                drawing.accept(actor, actor);
            }
            return thrown == null;
        }));
        around(
                Group.class,
                "drawChildren",
                (to, self, batch) -> to.childrenBegun(),
                (to, self, same) -> to.childrenEnded());
    }

    private void addTileMaps() {
        for (Class<?> renderer : WholeLayerReader.RENDERERS) {
            around(
                    renderer,
                    "renderTileLayer",
                    (to, self, layer) -> to.tileLayerBegun((BatchTiledMapRenderer) self, (TiledMapTileLayer) layer),
                    (to, self, same) -> to.tileLayerEnded((BatchTiledMapRenderer) self));
        }
    }

    private void addCachedTileMaps() {
        around(
                OrthoCachedTiledMapRenderer.class,
                "render",
                (to, self, layers) -> to.setCachedMapRenderer(self),
                (to, self, same) -> to.setCachedMapRenderer(null));
    }
}
