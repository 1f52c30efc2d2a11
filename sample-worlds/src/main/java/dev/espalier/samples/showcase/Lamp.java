package dev.espalier.samples.showcase;

import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.annotation.Version;

/** Every annotation, and actions on a class. */
@StoredName("showcase.Lamp")
@FormerNames("showcase.Torch")
@Version(2)
@Tooltip("Every annotation; the ellipse in the viewport follows it")
final class Lamp {
    /** A colour as an object. */
    record Rgba(float r, float g, float b, float a) {}

    boolean lit = true;

    @Range(min = 0, max = 1)
    @Step(0.05)
    @Tooltip("How bright it is")
    float power = 0.8f;

    @StoredName("radius")
    @FormerNames("size")
    @Range(min = 1)
    int reach = 24;

    @Color
    String color = "#ffc857";

    @Color
    int shadow = 0x80202040;

    @Color
    Rgba haze = new Rgba(0.2f, 0.6f, 1, 0.5f);

    @Angle
    float heading = 30;

    @Angle(Angle.Unit.RADIANS)
    double spread = Math.PI / 4;

    @AssetPath
    String mask = "masks/round.png";

    @ReadOnly
    @Tooltip("How often it was switched")
    int switches;

    @Hidden
    int serial = 1138;

    @EditorAction
    @Tooltip("Switches it on or off")
    void toggle() {
        lit = !lit;
        switches++;
    }

    @EditorAction
    @Tooltip("Multiplies the power, and gives the new one")
    float dim(@StoredName("factor") @Range(min = 0, max = 1) float factor) {
        power *= factor;
        return power;
    }
}
