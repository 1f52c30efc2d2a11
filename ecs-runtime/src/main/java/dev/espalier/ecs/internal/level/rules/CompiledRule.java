package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.level.TileRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A rule that has been checked, in the form in which it is quick to try. It is a copy, and never changes. */
final class CompiledRule {
    static final int FLIP_X = 1;
    static final int FLIP_Y = 2;

    private static final int MAX_OCTAVES = 16;
    private static final int MAX_OFFSET = 1 << 20;

    /** One condition of the pattern. The values of a group are sorted. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Check(int dx, int dy, boolean negated, int value, int @Nullable [] group) {}

    final int radius;
    final boolean stop;

    /** The flips that it may use, as bits. */
    final int flips;

    private final Check[] checks;
    private final Part[][] choices;
    private final boolean[] covering;
    private final int seed;
    private final int outside;
    private final double percent;
    private final int moduloX;
    private final int moduloY;
    private final int phaseX;
    private final int phaseY;
    private final TileRule.@Nullable Checker checker;
    private final int offsetX;
    private final int offsetY;
    private final int scatterX;
    private final int scatterY;
    private final int noiseOctaves;
    private final int noiseSeed;
    private final double noiseScale;

    /** Throws {@link IllegalArgumentException}, whose message says what is wrong with the rule. */
    CompiledRule(TileRule rule, int layerSeed, Map<String, int[]> valueGroups, Collection<Integer> opaqueTiles) {
        RulePattern pattern = RulePattern.parse(Objects.requireNonNullElse(rule.pattern, List.of()));
        radius = pattern.radius();
        checks = checks(pattern, valueGroups);
        stop = rule.stop;
        flips = (rule.flipX ? FLIP_X : 0) | (rule.flipY ? FLIP_Y : 0);
        seed = layerSeed + rule.id;
        outside = rule.outside;
        percent = rule.chance * 100;
        moduloX = within("moduloX", rule.moduloX, 1, Integer.MAX_VALUE);
        moduloY = within("moduloY", rule.moduloY, 1, Integer.MAX_VALUE);
        phaseX = Math.floorMod(rule.phaseX, moduloX);
        phaseY = Math.floorMod(rule.phaseY, moduloY);
        checker = rule.checker;
        offsetX = within("offsetX", rule.offsetX, -MAX_OFFSET, MAX_OFFSET);
        offsetY = within("offsetY", rule.offsetY, -MAX_OFFSET, MAX_OFFSET);
        scatterX = within("scatterX", rule.scatterX, 0, MAX_OFFSET);
        scatterY = within("scatterY", rule.scatterY, 0, MAX_OFFSET);
        noiseOctaves = rule.noise ? within("noiseOctaves", rule.noiseOctaves, 1, MAX_OCTAVES) : 0;
        noiseSeed = layerSeed + rule.noiseSeed;
        noiseScale = rule.noiseScale;
        if (!(rule.opacity >= 0 && rule.opacity <= 1)) {
            throw new IllegalArgumentException("opacity is " + rule.opacity + "; expected from 0 to 1");
        }
        choices = Objects.requireNonNullElse(rule.tiles, List.<String>of()).stream()
                .map(text -> choice(text, rule.opacity))
                .toArray(Part[][]::new);
        covering = new boolean[choices.length];
        boolean inPlace = offsetX == 0 && offsetY == 0 && scatterX == 0 && scatterY == 0;
        for (int i = 0; i < choices.length; i++) {
            covering[i] = inPlace
                    && Arrays.stream(choices[i])
                            .anyMatch(it ->
                                    it.opacity() == Part.SOLID && it.tileset() == 0 && opaqueTiles.contains(it.id()));
        }
    }

    private static int within(String field, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    field + " is " + value + "; expected " + (value < least ? "at least " + least : "at most " + most));
        }
        return value;
    }

    private static Check[] checks(RulePattern pattern, Map<String, int[]> valueGroups) {
        List<Check> checks = new ArrayList<>();
        for (int dy = -pattern.radius(); dy <= pattern.radius(); dy++) {
            for (int dx = -pattern.radius(); dx <= pattern.radius(); dx++) {
                RulePattern.Condition it = pattern.at(dx, dy);
                int[] group = it.group().isEmpty() ? null : valueGroups.get(it.group());
                if (group == null && !it.group().isEmpty()) {
                    throw new IllegalArgumentException("there is no value group named " + it.group());
                }
                if (it.asked()) {
                    checks.add(new Check(dx, dy, it.negated(), it.value(), group));
                }
            }
        }
        // The middle turns most cells away.
        checks.sort(Comparator.comparingInt(it -> Math.abs(it.dx) + Math.abs(it.dy)));
        return checks.toArray(Check[]::new);
    }

    private static Part[] choice(@Nullable String text, float opacity) {
        CellContent content = text == null ? null : CellContent.parse(text.strip());
        if (content == null || content.parts().stream().anyMatch(it -> it.id() < 0)) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a tile; expected one such as 12, 1:12h or 4+5@16,0");
        }
        return content.parts().stream()
                .map(it -> new Part(
                        it.tileset(),
                        it.id(),
                        it.flipX(),
                        it.flipY(),
                        it.diagonal(),
                        it.rotation(),
                        within("the offset of a tile", it.dx(), -MAX_OFFSET, MAX_OFFSET),
                        within("the offset of a tile", it.dy(), -MAX_OFFSET, MAX_OFFSET),
                        Math.round(it.opacity() * opacity)))
                .toArray(Part[]::new);
    }

    /** Every tile that it can place. */
    List<Part> tiles() {
        return Arrays.stream(choices).flatMap(Arrays::stream).toList();
    }

    /** How far a tile can be from its cell, along x or else along y. */
    int furthest(boolean alongX) {
        int least = alongX ? offsetX : offsetY;
        int most = least + (alongX ? scatterX : scatterY);
        return tiles().stream()
                .mapToInt(it -> alongX ? it.dx() : it.dy())
                .map(own -> Math.max(Math.abs(own + least), Math.abs(own + most)))
                .max()
                .orElse(0);
    }

    /** Whether the pattern fits around a place in a window's array, when mirrored by {@code flip}. */
    boolean fits(ValueWindow window, int at, int flip) {
        int right = (flip & FLIP_X) == 0 ? 1 : -1;
        int down = (flip & FLIP_Y) == 0 ? window.width : -window.width;
        for (Check check : checks) {
            int value = window.values[at + check.dx * right + check.dy * down];
            if (value == ValueWindow.OUTSIDE) {
                if (outside == TileRule.NO_MATCH) {
                    return false;
                }
                value = outside;
            }
            boolean found = check.group == null ? value == check.value : Arrays.binarySearch(check.group, value) >= 0;
            if (found == check.negated) {
                return false;
            }
        }
        return true;
    }

    /** Whether its modulo, its chance and its noise let it run in a cell. */
    boolean runsAt(int x, int y) {
        int row = checker == TileRule.Checker.COLUMNS ? y + (Math.floorDiv(x, moduloX) & 1) : y - phaseY;
        int column = checker == TileRule.Checker.ROWS ? x + (Math.floorDiv(y, moduloY) & 1) : x - phaseX;
        return row % moduloY == 0
                && column % moduloX == 0
                && (percent >= 100 || CellRandom.below(100, seed, x, y) < percent)
                && (noiseOctaves == 0
                        || CellRandom.noise(noiseSeed, x * noiseScale, y * noiseScale, noiseOctaves) >= 0);
    }

    /** Hands over the tiles of one match, and says whether they hide what later rules would place. */
    boolean place(int x, int y, int flip, int order, PlacedTiles out) {
        int chosen = CellRandom.below(choices.length, seed + flip, x, y);
        int shiftX = offsetX + CellRandom.below(scatterX + 1, seed + flip, x, y);
        int shiftY = offsetY + CellRandom.below(scatterY + 1, seed + 1, x, y);
        boolean flipX = (flip & FLIP_X) != 0;
        boolean flipY = (flip & FLIP_Y) != 0;
        for (Part tile : choices[chosen]) {
            int dx = tile.dx() + shiftX;
            int dy = tile.dy() + shiftY;
            out.add(x, y, flipX ? -dx : dx, flipY ? -dy : dy, tile, flipX, flipY, order);
        }
        return covering[chosen];
    }
}
