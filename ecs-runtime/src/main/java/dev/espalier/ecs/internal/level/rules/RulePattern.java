package dev.espalier.ecs.internal.level.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The pattern of a rule, and its text form.
 *
 * @param side odd, and at most {@link #MAX_SIDE}
 * @param conditions row by row from the top left
 */
public record RulePattern(int side, List<Condition> conditions) {
    public static final int MAX_SIDE = 9;

    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern CONDITION = Pattern.compile("\\.|!?(\\*|-?\\d{1,9}|@\\S+)");

    /**
     * What one cell must hold: with a {@code group} one of its values, and otherwise {@code value}.
     *
     * @param asked false if the cell may hold anything
     * @param negated whether it must hold something else instead
     */
    public record Condition(boolean asked, boolean negated, int value, String group) {
        public static final Condition ANY = new Condition(false, false, 0, "");

        public static Condition ofValue(int value, boolean negated) {
            return new Condition(true, negated, value, "");
        }

        public static Condition ofGroup(String group, boolean negated) {
            return new Condition(true, negated, 0, group);
        }

        private static Condition parse(String text) {
            if (!CONDITION.matcher(text).matches()) {
                throw new IllegalArgumentException(
                        "\"" + text + "\" is not a condition; expected one such as . 3 0 * @name or !3");
            }
            boolean negated = text.startsWith("!");
            String bare = text.substring(negated ? 1 : 0);
            return switch (bare.charAt(0)) {
                case '.' -> ANY;
                case '*' -> ofValue(0, !negated);
                case '@' -> ofGroup(bare.substring(1), negated);
                default -> ofValue(Integer.parseInt(bare), negated);
            };
        }

        @Override
        public String toString() {
            if (!asked) {
                return ".";
            }
            if (!group.isEmpty()) {
                return (negated ? "!@" : "@") + group;
            }
            return !negated ? String.valueOf(value) : value == 0 ? "*" : "!" + value;
        }
    }

    public RulePattern {
        conditions = List.copyOf(conditions);
    }

    /** No rows are a pattern that fits every cell. The exception's message says what is wrong with them. */
    public static RulePattern parse(List<? extends @Nullable String> rows) {
        if (rows.isEmpty()) {
            return blank(1);
        }
        int side = rows.size();
        if (side % 2 == 0 || side > MAX_SIDE) {
            throw new IllegalArgumentException("the pattern has " + side + " rows; expected 1, 3, 5, 7 or 9");
        }
        List<Condition> conditions = new ArrayList<>();
        for (int y = 0; y < side; y++) {
            String row = rows.get(y);
            String[] words = row == null || row.isBlank() ? new String[0] : SPACES.split(row.strip(), -1);
            if (words.length != side) {
                throw new IllegalArgumentException(
                        "row " + (y + 1) + " of the pattern has " + words.length + " conditions; expected " + side);
            }
            for (String word : words) {
                conditions.add(Condition.parse(word));
            }
        }
        return new RulePattern(side, conditions);
    }

    /** A pattern that asks for nothing. */
    public static RulePattern blank(int side) {
        return new RulePattern(side, Collections.nCopies(side * side, Condition.ANY));
    }

    /** How many cells it reaches to each side of its middle. */
    public int radius() {
        return side / 2;
    }

    /** The condition that far from the middle. */
    public Condition at(int dx, int dy) {
        return conditions.get((dy + radius()) * side + dx + radius());
    }

    /** The text form. */
    public List<String> rows() {
        return IntStream.range(0, side)
                .mapToObj(y -> conditions.subList(y * side, (y + 1) * side).stream()
                        .map(Condition::toString)
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
