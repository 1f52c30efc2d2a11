package dev.espalier.editor.fuzz;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** Damage that mostly leaves a Tiled file well formed, and its compressed tiles readable. */
final class XmlMutations {
    private static final Pattern ATTRIBUTE = Pattern.compile(" (\\w++)=\"([^\"]*+)\"");
    private static final Pattern ELEMENT = Pattern.compile("<(\\w++)[^<>]*/>|<(\\w++)[^<>]*+>(?=((?s).*?</\\2>))");
    private static final Pattern LAYER = Pattern.compile("(?s)<layer .*?</layer>");

    private XmlMutations() {}

    static String mutate(String xml, Dice dice) {
        List<MatchResult> attributes =
                ATTRIBUTE.matcher(xml).results().limit(2000).toList();
        List<MatchResult> elements = ELEMENT.matcher(xml).results().limit(200).toList();
        List<MatchResult> layers = LAYER.matcher(xml).results().limit(20).toList();
        if (attributes.isEmpty() || elements.isEmpty()) {
            return TextMutations.lines(xml, dice);
        }
        if (!layers.isEmpty() && dice.oneIn(8)) {
            MatchResult layer = dice.pick(layers);
            return xml.substring(0, layer.start()) + compressedLayer(dice) + xml.substring(layer.end());
        }
        return dice.oneIn(3)
                ? element(xml, dice.pick(elements), dice.pick(elements), dice)
                : attribute(xml, dice.pick(attributes), dice.pick(attributes), dice);
    }

    private static String attribute(String xml, MatchResult it, MatchResult other, Dice dice) {
        String value = switch (dice.below(3)) {
            case 0 -> other.group(2);
            case 1 -> dice.pick(TextMutations.NUMBERS);
            default -> TextMutations.word(it.group(2), other.group(2), dice);
        };
        String now = dice.oneIn(6) ? (dice.oneIn(2) ? "" : other.group()) : " " + it.group(1) + "=\"" + value + "\"";
        return xml.substring(0, it.start()) + now + xml.substring(it.end());
    }

    private static String element(String xml, MatchResult it, MatchResult other, Dice dice) {
        String whole = whole(it);
        int times = Math.max(1, Math.min(dice.many(), 60_000 / whole.length()));
        String now = switch (dice.below(5)) {
            case 0 -> "";
            case 1 -> whole.repeat(times);
            case 2 ->
                it.group(2) == null
                        ? whole
                        : it.group().repeat(times) + whole + ("</" + it.group(2) + ">").repeat(times);
            case 3 -> whole(other);
            default -> whole(other) + whole;
        };
        return xml.substring(0, it.start()) + now + xml.substring(it.start() + whole.length());
    }

    private static String whole(MatchResult element) {
        return element.group() + Objects.toString(element.group(3), "");
    }

    /** Cells that are damaged before they are compressed, or after, or are far more than the file has bytes. */
    private static String compressedLayer(Dice dice) {
        int side = dice.oneIn(100) ? 1500 : 1 + dice.below(40);
        byte[] cells = new byte[4 * side * side];
        for (int at = 0; at < cells.length; at += 4) {
            cells[at] = 1;
        }
        cells = side < 100 && dice.oneIn(2) ? ByteMutations.mutate(cells, dice) : cells;
        String compression = dice.pick(List.of("gzip", "zlib", "zstd"));
        byte[] packed = compress(compression, cells);
        packed = dice.oneIn(3) ? ByteMutations.mutate(packed, dice) : packed;
        return "<layer width=\"" + side + "\" height=\"" + side + "\"><data encoding=\"base64\" compression=\""
                + compression + "\">" + Base64.getEncoder().encodeToString(packed) + "</data></layer>";
    }

    private static byte[] compress(String compression, byte[] cells) {
        if (compression.equals("zstd")) {
            return Zstd.compress(cells);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out =
                compression.equals("gzip") ? new GZIPOutputStream(bytes) : new DeflaterOutputStream(bytes)) {
            out.write(cells);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
