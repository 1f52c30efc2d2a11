package dev.espalier.editor.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Damage by words and by lines. */
final class TextMutations {
    static final List<String> NUMBERS = List.of(
            "0",
            "-0",
            "-1",
            "1",
            "2",
            "3",
            "0.5",
            "255",
            "4096",
            "65536",
            "1000000",
            "16777215",
            "999999999",
            "-1000000000",
            "2147483647",
            "2147483648",
            "-2147483648",
            "4294967295",
            "9223372036854775807",
            "-9223372036854775809",
            "3e38",
            "-3e38",
            "1e39",
            "1e-400",
            "1e999999999",
            "1e9999999999",
            "9".repeat(1001));

    private static final List<String> ODD = List.of(
            "",
            " ",
            "\0",
            "\n",
            "/",
            "..",
            "../",
            "\\",
            "*",
            "?",
            "!",
            "#",
            "$",
            "@0",
            "@99",
            ".",
            ",",
            ":",
            "~",
            "<",
            ">",
            "(",
            ")",
            "[",
            "]",
            "[0]",
            "[*]",
            "||",
            "\"",
            "`",
            "NaN",
            "-Infinity",
            "null",
            "é",
            "\uD83D",
            "\uD83D\uDE00",
            "\\u12",
            "0v0",
            "1v1",
            "4294967295v1",
            "file:",
            "C:\\",
            "%");
    private static final Pattern WORD = Pattern.compile("-?\\d++(\\.\\d++)?|[\\p{L}_$]\\w*+|\\S");

    private TextMutations() {}

    /** Changes one word, to an odd one or to one of another text. */
    static String word(String text, String other, Dice dice) {
        List<MatchResult> words = WORD.matcher(text).results().limit(5000).toList();
        List<MatchResult> others = WORD.matcher(other).results().limit(5000).toList();
        if (words.isEmpty() || others.isEmpty()) {
            return text + dice.pick(ODD);
        }
        int first = dice.below(words.size());
        MatchResult word = words.get(first);
        String old = word.group();
        String phrase = text.substring(
                word.start(),
                words.get(Math.min(words.size() - 1, first + dice.below(3))).end());
        String now = switch (dice.below(8)) {
            case 0 -> dice.pick(ODD);
            case 1 -> old + dice.pick(ODD);
            case 2, 3 -> dice.pick(others).group();
            case 4 -> phrase.repeat(phrase.length() < 20 ? dice.many() : 2) + old;
            default ->
                Character.isDigit(old.charAt(old.length() - 1))
                        ? dice.pick(NUMBERS)
                        : dice.pick(others).group();
        };
        return text.substring(0, word.start()) + now + text.substring(word.end());
    }

    /** Drops, repeats or moves a few lines, or changes a word. */
    static String lines(String text, Dice dice) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        if (lines.isEmpty() || dice.oneIn(2)) {
            return word(text, text, dice);
        }
        int from = dice.below(lines.size());
        List<String> some = lines.subList(from, Math.min(lines.size(), from + 1 + dice.below(3)));
        List<String> copy = List.copyOf(some);
        int how = dice.below(3);
        if (how > 0) {
            some.clear();
        }
        if (how < 2) {
            lines.addAll(dice.below(lines.size() + 1), copy);
        }
        return String.join("\n", lines);
    }

    /** Two versions as git leaves them when it gives up: one hunk from their first difference to their last. */
    static String conflict(String base, String ours, String theirs, Dice dice) {
        List<List<String>> sides =
                Stream.of(ours, base, theirs).map(side -> side.lines().toList()).toList();
        int shortest = sides.stream().mapToInt(List::size).min().orElseThrow();
        int head = 0;
        while (head < shortest && agree(sides, head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shortest && agree(sides, -tail - 1)) {
            tail++;
        }
        List<String> all = new ArrayList<>(sides.get(0).subList(0, head));
        for (int side = 0; side < 3; side += side == 0 && dice.oneIn(3) ? 2 : 1) {
            all.add(List.of("<<<<<<< HEAD", "||||||| base", "=======").get(side));
            all.addAll(sides.get(side).subList(head, sides.get(side).size() - tail));
        }
        all.add(">>>>>>> branch");
        all.addAll(sides.get(0).subList(sides.get(0).size() - tail, sides.get(0).size()));
        return String.join("\n", all);
    }

    /** A negative line counts from the end. */
    private static boolean agree(List<List<String>> sides, int line) {
        return sides.stream()
                        .map(side -> side.get(line < 0 ? side.size() + line : line))
                        .distinct()
                        .count()
                == 1;
    }
}
