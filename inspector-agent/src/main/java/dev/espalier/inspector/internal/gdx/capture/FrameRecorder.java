package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.SpriteCache;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.renderers.BatchTiledMapRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.scenes.scene2d.Actor;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows the game's drawing through one frame. The hooks call it, on the game's thread. */
final class FrameRecorder {
    /** A mesh of at most this many vertices may be the quad with which a post-processing effect fills the screen. */
    private static final int SCREEN_QUAD_VERTICES = 6;

    final FrameRecording recording;
    final DrawOwnerTracker owners;

    private final TileLayerCatalog tileLayers;
    private final boolean withSources;
    private final IdentityHashMap<Object, OpenRenderer> byRendererOrMesh = new IdentityHashMap<>();
    private final List<@Nullable Actor> drawingGroups = new ArrayList<>();
    private @Nullable OpenRenderer last;
    private @Nullable FlushReason reason;
    private int reasonDepth;
    private int recordedAhead;
    private @Nullable TiledMapTileLayer tileLayer;
    private @Nullable Object cachedMapRenderer;

    FrameRecorder(FrameRecording recording, AskedWorld asked, TileLayerCatalog tileLayers, boolean withSources) {
        this.recording = recording;
        this.tileLayers = tileLayers;
        this.withSources = withSources;
        owners = new DrawOwnerTracker(asked, recording.owners);
    }

    /** A renderer is about to add shapes. */
    void drawing(Object renderer, Function<Object, OpenRenderer> opener) {
        open(renderer, opener).drawing(owner());
    }

    private int owner() {
        if (withSources && recording.dropped == 0) {
            owners.setPlace(GameCallers.innermost());
        }
        return owners.current();
    }

    OpenRenderer open(Object renderer, Function<Object, OpenRenderer> opener) {
        OpenRenderer open = last;
        if (open == null || open.renderer != renderer) {
            open = byRendererOrMesh.computeIfAbsent(renderer, opener);
            byRendererOrMesh.put(open.mesh, open);
            last = open;
        }
        return open;
    }

    /** A method begins that flushes for this reason, if it does. Such methods call one another. */
    void mayFlush(FlushReason why) {
        if (reasonDepth++ == 0) {
            reason = why;
        }
    }

    void mayFlushEnded() {
        if (--reasonDepth == 0) {
            if (reason == FlushReason.END) {
                owners.rendererEnded();
            }
            reason = null;
        }
    }

    /** Every draw call of libGDX comes through here. */
    void rendering(Mesh mesh) {
        OpenRenderer open = byRendererOrMesh.get(mesh);
        if (open != null) {
            open.flushing(reason, recording);
        } else if (recordedAhead > 0) {
            recordedAhead--;
        } else if (recording.admits(0)) {
            int texture = mesh.getNumVertices() <= SCREEN_QUAD_VERTICES ? GlDrawState.Reader.boundTexture() : 0;
            recording.draws.add(new RecordedDraw(
                    Mesh.class, FlushReason.UNBATCHED, recording.gl.read(), null, null, texture, false, null));
        }
    }

    void drawingCache(SpriteCache sprites, int id) {
        TileLayerCatalog.Entry layer = cachedMapRenderer == null ? null : tileLayers.ofCache(cachedMapRenderer, id);
        if (layer != null) {
            owners.setTileLayer(layer.id);
        }
        recordedAhead = SpriteCacheReader.record(sprites, id, owner(), recording);
        if (layer != null) {
            markLayer(layer, SpriteCacheReader.viewOf(sprites), Color.WHITE);
        }
    }

    /** Null when its {@code render} returns. */
    void setCachedMapRenderer(@Nullable Object renderer) {
        cachedMapRenderer = renderer;
    }

    void tileLayerBegun(BatchTiledMapRenderer renderer, TiledMapTileLayer layer) {
        tileLayer = layer;
        owners.setTileLayer(tileLayers.of(renderer, layer).id);
    }

    void tileLayerEnded(BatchTiledMapRenderer renderer) {
        if (tileLayer != null) {
            Batch batch = renderer.getBatch();
            Matrix4 combined = new Matrix4(batch.getProjectionMatrix()).mul(batch.getTransformMatrix());
            markLayer(
                    tileLayers.of(renderer, tileLayer),
                    RecordedDraw.PlaneView.of(combined, combined),
                    batch.getColor());
            tileLayer = null;
        }
    }

    private void markLayer(TileLayerCatalog.Entry layer, RecordedDraw.@Nullable PlaneView view, Color tint) {
        owners.setTileLayer(0);
        if (view != null && recording.dropped == 0 && recording.layers.size() < FrameRecording.MAX_DRAWS) {
            recording.layers.add(layer.mark(
                    recording.draws.size(),
                    recording.gl.read(),
                    view.projection().times(view.transform()),
                    tint));
        }
    }

    void childrenBegun() {
        drawingGroups.add(owners.actor());
    }

    void childrenEnded() {
        owners.setActor(drawingGroups.isEmpty() ? null : drawingGroups.remove(drawingGroups.size() - 1));
    }
}
