package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.level.TextBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** One line of a {@link TextBlock}, with its width at {@link #FONT_SIZE}. */
public record TextLine(String text, double width) {
    /** Fonts are measured at this size and scaled, since a world's unit may be far from a pixel. */
    public static final double FONT_SIZE = 48;

    private static final int MAX_CHARACTERS = 20_000;
    private static final Map<String, String> GENERIC_FAMILIES =
            Map.of("sans-serif", "SansSerif", "serif", "Serif", "monospace", "Monospaced");

    /** Breaks a block into lines, which are at most {@code room} wide if it wraps. */
    public static List<TextLine> of(TextBlock block, double room, ToDoubleFunction<String> ruler) {
        List<TextLine> lines = new ArrayList<>();
        block.text
                .substring(0, Math.min(MAX_CHARACTERS, block.text.length()))
                .lines()
                .forEach(paragraph -> {
                    String line = "";
                    for (String word : block.wrap ? paragraph.split("(?<= )", -1) : new String[] {paragraph}) {
                        if (!line.isEmpty() && measure(ruler, line + word).width > room) {
                            lines.add(measure(ruler, line));
                            line = "";
                        }
                        line += word;
                    }
                    lines.add(measure(ruler, line));
                });
        return lines;
    }

    private static TextLine measure(ToDoubleFunction<String> ruler, String text) {
        String shown = text.stripTrailing();
        return new TextLine(shown, ruler.applyAsDouble(shown));
    }

    /** Java's name for a block's font. */
    public static String familyOf(TextBlock block) {
        return GENERIC_FAMILIES.getOrDefault(block.font, block.font);
    }

    /** The share of the free room that lies before the text. */
    @SuppressWarnings("EnumOrdinal") // The alignments are declared from start to end.
    public static double share(TextBlock.Alignment alignment) {
        return alignment.ordinal() / 2.0;
    }
}
