package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Texture;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.ecs.internal.inspect.picture.DrawnTileLayer;
import dev.espalier.ecs.internal.inspect.picture.FrameHit;
import dev.espalier.ecs.internal.inspect.picture.FrameHitTest;
import dev.espalier.ecs.internal.inspect.picture.WholeTileLayers;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GamePick;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.PickedRegion;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.PickedShape;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.gdx.textures.TextureReader;
import dev.espalier.reflect.internal.mapping.library.art.GameArt;
import dev.espalier.reflect.internal.mapping.library.art.TextureCatalog;
import dev.espalier.reflect.internal.values.HandleBits;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The job of {@code game.pick}. It searches on the game's thread, since only there can it read the textures. */
final class PickJob extends CaptureJobs.Capturing<List<PickedShape>> {
    private final TileLayerCatalog tileLayers;
    private final GamePick call;
    private final Map<Integer, Optional<ByteBuffer>> pixels = new HashMap<>();
    private List<PickedShape> picked = List.of();

    PickJob(FrameCapture capture, TileLayerCatalog tileLayers, AskedWorld asked, GamePick call) {
        super(capture, asked, true);
        this.tileLayers = tileLayers;
        this.call = call;
    }

    @Override
    void use(CapturedFrame captured) {
        if (captured.isCut()) {
            throw new ServiceCallException(
                    RpcErrorCode.TOO_LARGE,
                    "the frame has more than " + FrameRecording.MAX_SHAPES + " shapes or " + FrameRecording.MAX_DRAWS
                            + " draw calls, so its top is not known");
        }
        DrawnFrame drawn = asShown(captured);
        boolean beyond = call.unclipped() && !drawn.camera().viewport().contains(call.x(), call.y());
        DrawnFrame frame = beyond ? withWholeLayers(drawn) : drawn;
        int[] drawCalls =
                drawCallsOf(frame, frame.owners().size() - drawn.owners().size());
        picked = hitsIn(frame).stream()
                .map(hit -> describe(frame, hit, drawCalls[hit.batch()]))
                .toList();
        pixels.clear();
    }

    private DrawnFrame withWholeLayers(DrawnFrame frame) {
        WholeTileLayers whole = new WholeTileLayers();
        for (DrawnTileLayer layer : whole.missing(frame)) {
            TileLayerCatalog.Entry entry = tileLayers.find(layer.id());
            WholeLayerReader tiles = entry == null ? null : entry.read();
            if (tiles != null) {
                whole.put(layer, tiles.toFrame());
            }
        }
        return whole.complete(frame);
    }

    /** Each batch's index among the game's own; -1 for the tiles that were added, whose owners come first. */
    private static int[] drawCallsOf(DrawnFrame frame, int addedOwners) {
        int[] drawCalls = new int[frame.batches().size()];
        int next = 0;
        for (int index = 0; index < drawCalls.length; index++) {
            DrawnShapes shapes = frame.batches().get(index).shapes();
            drawCalls[index] = shapes.count() > 0 && shapes.owner(0) < addedOwners ? -1 : next++;
        }
        return drawCalls;
    }

    private List<FrameHit> hitsIn(DrawnFrame frame) {
        double x = Math.floor(call.x()) + 0.5;
        double y = Math.floor(call.y()) + 0.5;
        if (!call.unclipped()) {
            return FrameHitTest.inWindow(frame, x, y, this::texel);
        }
        Affine2D toWorld = frame.camera().toWindow().inverse();
        return FrameHitTest.inWorld(
                frame, toWorld.x(x, y), toWorld.y(x, y), toWorld.stretch(), batch -> true, this::texel);
    }

    private int texel(DrawnTexture texture, int x, int y) {
        return pixels.computeIfAbsent(texture.id(), PickJob::read)
                .map(rgba -> Integer.rotateRight(rgba.getInt((y * texture.width() + x) * 4), Byte.SIZE))
                .orElse(-1);
    }

    /** A texture that is gone or cannot be read back counts as opaque. */
    private static Optional<ByteBuffer> read(int id) {
        try {
            return Optional.ofNullable((Texture) TextureCatalog.find(id))
                    .map(texture -> TextureReader.read(texture, TextureCatalog.describe(texture)));
        } catch (ServiceCallException unreadable) {
            return Optional.empty();
        }
    }

    private static PickedShape describe(DrawnFrame frame, FrameHit hit, int drawCall) {
        DrawOwner owner = hit.owner();
        DrawBatch batch = frame.batches().get(hit.batch());
        DrawnTexture drawn = batch.texture();
        Object texture = drawn == null ? null : TextureCatalog.find(drawn.id());
        // This may search the game for its art, after which the texture has its name too.
        String region = texture == null ? null : GameArt.regionAt(texture, hit.texelX(), hit.texelY());
        String name = texture == null ? "" : TextureCatalog.describe(texture).name();
        return new PickedShape(
                owner.entity() == HandleBits.NONE ? null : HandleBits.text(owner.entity()),
                owner.system(),
                drawn == null ? null : name.isEmpty() ? "texture " + drawn.id() : name,
                owner.at(),
                drawn == null ? null : regionOf(region, drawn, batch.shapes(), hit.shape()),
                owner.actor(),
                frame.tileLayers().stream()
                        .filter(layer -> layer.id() == owner.tileLayer())
                        .map(DrawnTileLayer::name)
                        .findFirst()
                        .orElse(null),
                drawCall);
    }

    private static PickedRegion regionOf(@Nullable String name, DrawnTexture texture, DrawnShapes shapes, int shape) {
        LongSummaryStatistics x = new LongSummaryStatistics();
        LongSummaryStatistics y = new LongSummaryStatistics();
        for (int corner = 0; corner < shapes.kind().corners(); corner++) {
            x.accept(Math.round((double) shapes.u(shape, corner) * texture.width()));
            y.accept(Math.round((double) shapes.v(shape, corner) * texture.height()));
        }
        return new PickedRegion(name, (int) x.getMin(), (int) y.getMin(), (int) (x.getMax() - x.getMin()), (int)
                (y.getMax() - y.getMin()));
    }

    @Override
    public List<PickedShape> finish() {
        return picked;
    }
}
