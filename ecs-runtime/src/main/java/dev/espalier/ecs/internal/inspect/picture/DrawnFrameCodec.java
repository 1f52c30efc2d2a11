package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Encodes a frame for the protocol. A string, a camera or the like is written once, and by its number after that. */
@SuppressWarnings("EnumOrdinal") // A constant is sent as its position, so new ones go last.
public final class DrawnFrameCodec {
    private DrawnFrameCodec() {}

    public static byte[] encode(DrawnFrame frame) {
        return new Encoder().frame(frame);
    }

    /** Refuses broken bytes with an {@code EcsException}. */
    public static DrawnFrame decode(byte[] bytes) {
        return new Decoder(new ByteReader(bytes, "the game's picture")).frame();
    }

    private static final class Encoder {
        private final ByteWriter out = new ByteWriter();
        private final Map<Object, Integer> numbers = new HashMap<>();

        byte[] frame(DrawnFrame frame) {
            out.int32(frame.width()).int32(frame.height()).int32(frame.clearColor());
            shared(frame.camera(), this::camera);
            list(frame.owners(), this::owner);
            list(frame.batches(), this::batch);
            list(frame.tileLayers(), this::tileLayer);
            list(frame.unreplayed(), out::utf8);
            return out.toArray();
        }

        private <T> void list(List<T> items, Consumer<T> writer) {
            out.varint(items.size());
            items.forEach(writer);
        }

        /** Writes 0 for null, 1 before a new value, or the number of one that was written already. */
        private <T> void shared(@Nullable T value, Consumer<T> writer) {
            Integer known = numbers.get(value);
            out.varint(value == null ? 0 : known == null ? 1 : known + 2);
            if (value != null && known == null) {
                writer.accept(value);
                numbers.put(value, numbers.size());
            }
        }

        private void owner(DrawOwner owner) {
            out.varint(HandleBits.index(owner.entity()));
            out.signed(HandleBits.generation(owner.entity()));
            shared(owner.system(), out::utf8);
            shared(owner.actor(), out::utf8);
            out.varint(owner.tileLayer());
            shared(owner.at(), this::place);
        }

        private void place(SourcePlace place) {
            out.utf8(place.type());
            out.utf8(place.method());
            out.string(place.file());
            out.int32(place.line());
        }

        private void batch(DrawBatch batch) {
            shared(batch.renderer(), out::utf8);
            out.u8(batch.reason().ordinal()).u8(batch.layer().ordinal());
            shared(batch.camera(), this::camera);
            shared(batch.transform(), this::affine);
            shared(batch.scissor(), this::box);
            shared(batch.blending(), this::blending);
            shared(batch.texture(), this::texture);
            out.flag(batch.customShader()).flag(batch.frameBuffer());
            DrawnShapesCodec.write(batch.shapes(), out);
        }

        private void tileLayer(DrawnTileLayer layer) {
            out.int32(layer.id()).int32(layer.revision()).utf8(layer.name());
            out.int32(layer.batch());
            shared(layer.camera(), this::camera);
            out.int32(layer.tint());
        }

        private void camera(DrawCamera camera) {
            affine(camera.toWindow());
            box(camera.viewport());
        }

        private void affine(Affine2D map) {
            out.float64(map.xx()).float64(map.yx()).float64(map.xy()).float64(map.yy());
            out.float64(map.tx()).float64(map.ty());
        }

        private void box(WindowBox box) {
            out.float64(box.x()).float64(box.y()).float64(box.width()).float64(box.height());
        }

        private void blending(DrawBatch.Blending blending) {
            out.int32(blending.source()).int32(blending.destination());
            out.int32(blending.sourceAlpha()).int32(blending.destinationAlpha());
        }

        private void texture(DrawnTexture texture) {
            out.int32(texture.id()).int32(texture.revision());
            out.int32(texture.width()).int32(texture.height());
            out.u8(texture.uWrap().ordinal()).u8(texture.vWrap().ordinal()).flag(texture.smooth());
        }
    }

    private static final class Decoder {
        private final ByteReader in;
        private final List<Object> known = new ArrayList<>();

        Decoder(ByteReader in) {
            this.in = in;
        }

        DrawnFrame frame() {
            int width = in.int32();
            int height = in.int32();
            int clearColor = in.int32();
            DrawCamera camera = required(DrawCamera.class, this::camera);
            List<DrawOwner> owners = list(this::owner);
            List<DrawBatch> batches = list(() -> batch(owners.size()));
            DrawnFrame frame = new DrawnFrame(
                    width, height, clearColor, camera, batches, owners, list(this::tileLayer), list(in::utf8));
            in.requireEnd();
            return frame;
        }

        private <T> List<T> list(Supplier<T> reader) {
            List<T> items = new ArrayList<>();
            for (int left = in.count(); left > 0; left--) {
                items.add(reader.get());
            }
            return Collections.unmodifiableList(items);
        }

        private <T> @Nullable T shared(Class<T> type, Supplier<T> reader) {
            int number = in.upTo(known.size() + 1L, "a reference");
            if (number == 0) {
                return null;
            } else if (number == 1) {
                T value = reader.get();
                known.add(value);
                return value;
            }
            in.require(type.isInstance(known.get(number - 2)), "a reference is of the wrong kind");
            return type.cast(known.get(number - 2));
        }

        private <T> T required(Class<T> type, Supplier<T> reader) {
            T value = shared(type, reader);
            if (value == null) {
                throw in.broken("a " + type.getSimpleName() + " is missing");
            }
            return value;
        }

        private <T> T constant(T[] constants) {
            return constants[in.within(in.u8(), constants.length - 1, "a constant")];
        }

        private DrawOwner owner() {
            return new DrawOwner(
                    HandleBits.of((int) in.varint(), (int) in.signed()),
                    shared(String.class, in::utf8),
                    shared(String.class, in::utf8),
                    (int) in.varint(),
                    shared(SourcePlace.class, this::place));
        }

        private SourcePlace place() {
            return new SourcePlace(in.utf8(), in.utf8(), in.optionalString(), in.int32());
        }

        private DrawBatch batch(int owners) {
            return new DrawBatch(
                    required(String.class, in::utf8),
                    constant(DrawBatch.FlushReason.values()),
                    constant(DrawBatch.Layer.values()),
                    required(DrawCamera.class, this::camera),
                    required(Affine2D.class, this::affine),
                    shared(WindowBox.class, this::box),
                    shared(DrawBatch.Blending.class, this::blending),
                    shared(DrawnTexture.class, this::texture),
                    in.flag(),
                    in.flag(),
                    DrawnShapesCodec.read(in, owners));
        }

        private DrawnTileLayer tileLayer() {
            return new DrawnTileLayer(
                    in.int32(),
                    in.int32(),
                    in.utf8(),
                    in.int32(),
                    required(DrawCamera.class, this::camera),
                    in.int32());
        }

        private DrawCamera camera() {
            return new DrawCamera(affine(), box());
        }

        private Affine2D affine() {
            return new Affine2D(in.float64(), in.float64(), in.float64(), in.float64(), in.float64(), in.float64());
        }

        private WindowBox box() {
            return new WindowBox(in.float64(), in.float64(), in.float64(), in.float64());
        }

        private DrawBatch.Blending blending() {
            return new DrawBatch.Blending(in.int32(), in.int32(), in.int32(), in.int32());
        }

        private DrawnTexture texture() {
            DrawnTexture.Wrap[] wraps = DrawnTexture.Wrap.values();
            DrawnTexture texture = new DrawnTexture(
                    in.int32(), in.int32(), in.int32(), in.int32(), constant(wraps), constant(wraps), in.flag());
            in.require(texture.width() > 0 && texture.height() > 0, "a texture has no pixels");
            return texture;
        }
    }
}
