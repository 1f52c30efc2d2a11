package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * Words in the box around this entity's {@link Shape}, which also gives them their order, opacity and visibility. Write
 * the fields freely on the world's thread.
 */
@Tooltip("Words that are drawn in the box around this entity's shape")
public final class TextBlock {
    /** Where the lines lie in the box: at its left or top, in its middle, or at its right or bottom. */
    public enum Alignment {
        START,
        CENTER,
        END
    }

    public String text = "";

    @Tooltip("The name of a font family")
    public String font = "sans-serif";

    @Range(min = 0)
    @Tooltip("The height of the font, in the entity's units")
    public float size = 16;

    /** {@code #rrggbb} or {@code #rrggbbaa}. */
    @Color
    public String color = "#ffffff";

    public boolean bold;
    public boolean italic;
    public boolean underline;
    public boolean strikeout;

    @Tooltip("Break lines at the width of the box")
    public boolean wrap;

    public Alignment alignX = Alignment.START;
    public Alignment alignY = Alignment.START;

    /** With no words. */
    public TextBlock() {}

    /** In white, at the top left of the box. */
    public TextBlock(String text) {
        this.text = text;
    }
}
