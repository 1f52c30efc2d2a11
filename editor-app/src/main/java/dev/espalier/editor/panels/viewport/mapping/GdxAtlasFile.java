package dev.espalier.editor.panels.viewport.mapping;

import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.io.DecodedText;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A parsed libGDX texture atlas file, in either of its two formats. */
public record GdxAtlasFile(List<Region> regions) {
    private static final Pattern FRAME = Pattern.compile("(.+)(?:_|\\[(?=\\d+]$))(\\d{1,9})]?");

    /**
     * One picture. Its size is as it was before it was turned.
     *
     * @param index its frame in an animation, or -1
     * @param degrees how far it was turned counter-clockwise to be packed
     * @param left the empty columns that were cut from its left
     * @param bottom the empty rows that were cut from below it
     * @param premultiplied whether its page's colours are multiplied by their alpha
     * @param splits a nine-patch's borders: left, right, top and bottom; none for any other region
     */
    public record Region(
            String name,
            int index,
            String page,
            int x,
            int y,
            int width,
            int height,
            int degrees,
            int left,
            int bottom,
            int fullWidth,
            int fullHeight,
            boolean premultiplied,
            List<Integer> splits) {}

    /** Accepts Unicode or Windows' Western encoding. An exception names the line. */
    public static GdxAtlasFile parse(byte[] bytes) throws IOException {
        String text =
                DecodedText.orLegacy(bytes, Charset.forName("windows-1252")).toString();
        List<String> lines = text.lines().map(String::strip).toList();
        List<Region> regions = new ArrayList<>();
        String page = null;
        boolean premultiplied = false;
        int at = 0;
        while (at < lines.size()) {
            String name = lines.get(at++);
            // Entries before the first page are the file's own.
            if (name.isEmpty() || (page == null && regions.isEmpty() && name.contains(":"))) {
                page = null;
                continue;
            }
            int line = at;
            Map<String, String> entries = new HashMap<>();
            for (; at < lines.size() && lines.get(at).contains(":"); at++) {
                String[] parts = lines.get(at).split(":", 2);
                entries.put(parts[0].strip(), parts[1].strip());
            }
            try {
                if (page == null) {
                    page = name;
                    premultiplied = "true".equals(entries.get("pma"));
                } else {
                    regions.add(region(name, page, premultiplied, entries));
                }
            } catch (NumberFormatException e) {
                throw new IOException("line " + line + ": the region " + name + " has " + e.getMessage(), e);
            }
        }
        // As libGDX sorts them: by frame, and those that are not frames last.
        regions.sort(Comparator.comparingInt(it -> it.index == -1 ? Integer.MAX_VALUE : it.index));
        return new GdxAtlasFile(regions);
    }

    private static Region region(String name, String page, boolean premultiplied, Map<String, String> entries) {
        int[] bounds = entries.containsKey("bounds")
                ? numbers(entries, "bounds", 4)
                : join(numbers(entries, "xy", 2), numbers(entries, "size", 2));
        int[] offsets = entries.containsKey("offsets")
                ? numbers(entries, "offsets", 4)
                : join(
                        entries.containsKey("offset") ? numbers(entries, "offset", 2) : new int[2],
                        entries.containsKey("orig") ? numbers(entries, "orig", 2) : new int[2]);
        String turn = entries.getOrDefault("rotate", "false");
        int degrees = turn.equals("true") ? 90 : turn.equals("false") ? 0 : numbers(entries, "rotate", 1)[0];
        boolean whole = offsets[2] == 0 && offsets[3] == 0;
        return new Region(
                name,
                entries.containsKey("index") ? numbers(entries, "index", 1)[0] : -1,
                page,
                bounds[0],
                bounds[1],
                bounds[2],
                bounds[3],
                Math.floorMod(degrees, 360),
                offsets[0],
                offsets[1],
                whole ? bounds[2] : offsets[2],
                whole ? bounds[3] : offsets[3],
                premultiplied,
                entries.containsKey("split")
                        ? Arrays.stream(numbers(entries, "split", 4))
                                .map(it -> Math.max(0, it))
                                .boxed()
                                .toList()
                        : List.of());
    }

    private static int[] numbers(Map<String, String> entries, String key, int count) {
        String[] parts = entries.getOrDefault(key, "").split("\\s*,\\s*", -1);
        if (parts.length != count || !Arrays.stream(parts).allMatch(part -> part.matches("-?\\d{1,9}"))) {
            throw new NumberFormatException(
                    "no " + key + " of " + DisplayText.count(count, "whole number", "whole numbers"));
        }
        return Arrays.stream(parts).mapToInt(Integer::parseInt).toArray();
    }

    private static int[] join(int[] first, int[] second) {
        return new int[] {first[0], first[1], second[0], second[1]};
    }

    /**
     * The first region of this name; or else one frame, as the packer reads {@code walk_2} or {@code walk_02}, or as {@code walk[2]}; or else
     * either in another case, as an enum's constant is.
     */
    public Optional<Region> find(String name) {
        Matcher frame = FRAME.matcher(name);
        String stem = frame.matches() ? frame.group(1) : "";
        int index = frame.matches() ? Integer.parseInt(frame.group(2)) : -1;
        return Stream.<Predicate<Region>>of(
                        it -> it.name.equals(name),
                        it -> it.name.equals(stem) && it.index == index,
                        it -> it.name.equalsIgnoreCase(name),
                        it -> it.name.equalsIgnoreCase(stem) && it.index == index)
                .flatMap(test -> regions.stream().filter(test).findFirst().stream())
                .findFirst();
    }
}
