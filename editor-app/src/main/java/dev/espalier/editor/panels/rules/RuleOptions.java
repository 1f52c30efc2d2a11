package dev.espalier.editor.panels.rules;

import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;

/** Builds the form for all of a rule but its pattern and its tiles. */
final class RuleOptions {
    private static final int MAX_CELLS = 1 << 16;
    private static final int MAX_PIXELS = 1 << 12;

    private RuleOptions() {}

    static RuleForm<TileRule> form(RuleEditorModel model) {
        RuleForm<TileRule> form =
                new RuleForm<>((name, change) -> model.editRule(model.chosen.get(), "Change a rule: " + name, change));
        form.row(
                "Also try",
                form.flag(
                        "Flipped ↔",
                        "Also tries the pattern mirrored left to right, and then mirrors the tiles",
                        it -> it.flipX,
                        (it, on) -> it.flipX = on),
                form.flag(
                        "Flipped ↕",
                        "Also tries the pattern mirrored top to bottom, and then mirrors the tiles",
                        it -> it.flipY,
                        (it, on) -> it.flipY = on));
        form.row(
                "On a match",
                form.flag(
                        "Skip the later rules",
                        "Otherwise their tiles lie under this rule's",
                        it -> it.stop,
                        (it, on) -> it.stop = on));
        form.row(
                "Chance %",
                form.number("Chance", 0, 100, 1, it -> it.chance * 100, (it, percent) -> it.chance = percent / 100),
                Widgets.wholeLabel("Opacity %"),
                form.number(
                        "Opacity",
                        0,
                        100,
                        1,
                        it -> Math.round(it.opacity * 100),
                        (it, percent) -> it.opacity = (float) percent / 100));
        pair(
                form,
                "Every",
                "columns",
                "rows",
                1,
                MAX_CELLS,
                it -> it.moduloX,
                (it, n) -> it.moduloX = n,
                it -> it.moduloY,
                (it, n) -> it.moduloY = n);
        pair(
                form,
                "From",
                "column",
                "row",
                -MAX_CELLS,
                MAX_CELLS,
                it -> it.phaseX,
                (it, n) -> it.phaseX = n,
                it -> it.phaseY,
                (it, n) -> it.phaseY = n);
        form.row(
                "Stagger",
                form.choice(
                        "Stagger",
                        it -> List.of(TileRule.Checker.values()),
                        it -> it == TileRule.Checker.NONE
                                ? "None"
                                : it == TileRule.Checker.ROWS ? "Every other row" : "Every other column",
                        it -> it.checker,
                        (it, checker) -> it.checker = checker));
        pair(
                form,
                "Offset",
                "x",
                "y",
                -MAX_PIXELS,
                MAX_PIXELS,
                it -> it.offsetX,
                (it, n) -> it.offsetX = n,
                it -> it.offsetY,
                (it, n) -> it.offsetY = n);
        pair(
                form,
                "Scatter",
                "x",
                "y",
                0,
                MAX_PIXELS,
                it -> it.scatterX,
                (it, n) -> it.scatterX = n,
                it -> it.scatterY,
                (it, n) -> it.scatterY = n);
        Node seed = form.number(
                "Noise seed",
                Integer.MIN_VALUE,
                Integer.MAX_VALUE,
                1,
                it -> it.noiseSeed,
                (it, n) -> it.noiseSeed = (int) n);
        form.row(
                "Noise",
                form.flag(
                        "In patches",
                        "Runs only in patches, which cover about half of the map",
                        it -> it.noise,
                        (it, on) -> it.noise = on),
                Widgets.wholeLabel("seed", "muted"),
                seed);
        HBox patches = form.row(
                "Patches",
                form.number("Noise scale", 0, 10, 0.02, it -> it.noiseScale, (it, n) -> it.noiseScale = n),
                Widgets.wholeLabel("scale", "muted"),
                form.number("Noise octaves", 1, 8, 1, it -> it.noiseOctaves, (it, n) -> it.noiseOctaves = (int) n),
                Widgets.wholeLabel("octaves", "muted"));
        form.onShow(it -> List.of(seed, patches).forEach(node -> node.setDisable(!it.noise)));
        form.row(
                "Off the map",
                form.choice(
                        "Cells off the map",
                        it -> Stream.of(
                                        Stream.of(TileRule.NO_MATCH, 0),
                                        model.target().meanings().stream().map(IntGrid.Meaning::value),
                                        Stream.of(it.outside))
                                .flatMap(values -> values)
                                .distinct()
                                .toList(),
                        value -> value == TileRule.NO_MATCH
                                ? "Nothing matches"
                                : value == 0 ? "Counts as empty" : "Counts as " + value,
                        it -> it.outside,
                        (it, value) -> it.outside = value));
        return form;
    }

    private static void pair(
            RuleForm<TileRule> form,
            String caption,
            String across,
            String down,
            int least,
            int most,
            ToDoubleFunction<TileRule> getX,
            ObjIntConsumer<TileRule> setX,
            ToDoubleFunction<TileRule> getY,
            ObjIntConsumer<TileRule> setY) {
        form.row(
                caption,
                form.number(caption + " " + across, least, most, 1, getX, (it, n) -> setX.accept(it, (int) n)),
                Widgets.wholeLabel(across, "muted"),
                form.number(caption + " " + down, least, most, 1, getY, (it, n) -> setY.accept(it, (int) n)),
                Widgets.wholeLabel(down, "muted"));
    }
}
