package dev.espalier.editor.panels.game;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The draw calls of one frame as the Frame panel lists them, with their totals by reason and by texture. */
record FrameReport(List<CallRow> calls, List<ReasonRow> reasons, List<TextureRow> textures, List<String> unreplayed) {
    static final FrameReport EMPTY = new FrameReport(List.of(), List.of(), List.of(), List.of());

    /** A row names this many of those that drew. */
    private static final int MAX_NAMES = 3;

    /** {@code texture} is a file's name without its folders, or empty for plain colours. */
    record CallRow(int index, String renderer, int shapes, String texture, FlushReason reason, String drawnBy) {}

    /** {@code detail} names the two textures between which the frame changes most often; it may be empty. */
    record ReasonRow(FlushReason reason, int calls, String detail) {}

    record TextureRow(int id, String name, int width, int height, long bytes, int calls) {}

    static FrameReport of(DrawnFrame frame, List<GameTexture> loaded) {
        Map<Integer, String> names = new HashMap<>();
        loaded.forEach(texture ->
                names.put(texture.id(), nameOf(texture.name(), texture.id()).replaceFirst(".*/", "")));
        Map<Integer, Integer> uses = new HashMap<>();
        List<CallRow> calls = new ArrayList<>();
        for (DrawBatch batch : frame.batches()) {
            DrawnTexture texture = batch.texture();
            if (texture != null) {
                uses.merge(texture.id(), 1, Integer::sum);
            }
            calls.add(new CallRow(
                    calls.size(),
                    batch.renderer(),
                    batch.shapes().count(),
                    texture == null ? "" : names.getOrDefault(texture.id(), nameOf("", texture.id())),
                    batch.reason(),
                    ownersOf(frame, batch, owner -> owner.actor() != null ? owner.actor() : owner.system())));
        }
        List<TextureRow> textures = loaded.stream()
                .map(it -> new TextureRow(
                        it.id(),
                        nameOf(it.name(), it.id()),
                        it.width(),
                        it.height(),
                        it.bytes(),
                        uses.getOrDefault(it.id(), 0)))
                .sorted(Comparator.comparingLong(TextureRow::bytes).reversed().thenComparing(TextureRow::id))
                .toList();
        return new FrameReport(calls, reasonsOf(calls), textures, frame.unreplayed());
    }

    private static String nameOf(String file, int id) {
        return file.isEmpty() ? "texture " + id : file;
    }

    /** The first few different names that the owners of a batch's shapes have. */
    static String ownersOf(DrawnFrame frame, DrawBatch batch, Function<DrawOwner, @Nullable String> name) {
        List<String> names = IntStream.range(0, batch.shapes().count())
                .map(batch.shapes()::owner)
                .distinct()
                .mapToObj(owner -> name.apply(frame.owners().get(owner)))
                .filter(Objects::nonNull)
                .distinct()
                .limit(MAX_NAMES + 1)
                .toList();
        return names.size() > MAX_NAMES
                ? String.join(", ", names.subList(0, MAX_NAMES)) + ", …"
                : String.join(", ", names);
    }

    private static List<ReasonRow> reasonsOf(List<CallRow> calls) {
        Map<FlushReason, Integer> counts = new EnumMap<>(FlushReason.class);
        calls.forEach(call -> counts.merge(call.reason(), 1, Integer::sum));
        return counts.entrySet().stream()
                .map(it -> new ReasonRow(
                        it.getKey(), it.getValue(), it.getKey() == FlushReason.TEXTURE ? commonestChange(calls) : ""))
                .sorted(Comparator.comparingInt(ReasonRow::calls).reversed())
                .toList();
    }

    private static String commonestChange(List<CallRow> calls) {
        Map<String, Integer> pairs = new TreeMap<>();
        for (int i = 0; i + 1 < calls.size(); i++) {
            if (calls.get(i).reason() == FlushReason.TEXTURE) {
                String pair = Stream.of(calls.get(i), calls.get(i + 1))
                        .map(CallRow::texture)
                        .sorted()
                        .collect(Collectors.joining(" and "));
                pairs.merge(pair, 1, Integer::sum);
            }
        }
        return pairs.entrySet().stream()
                .filter(pair -> pair.getValue() > 1)
                .max(Map.Entry.comparingByValue())
                .map(pair -> DisplayText.number(pair.getValue()) + " times between " + pair.getKey())
                .orElse("");
    }

    String totals() {
        return DisplayText.count(calls.size(), "draw call", "draw calls") + " · "
                + DisplayText.count(calls.stream().mapToLong(CallRow::shapes).sum(), "shape", "shapes");
    }

    String textureTotals() {
        return DisplayText.count(textures.size(), "texture", "textures") + " · "
                + DisplayText.memory(
                        textures.stream().mapToLong(TextureRow::bytes).sum());
    }
}
