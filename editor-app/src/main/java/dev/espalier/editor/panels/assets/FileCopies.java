package dev.espalier.editor.panels.assets;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names and makes copies of a project's files. It blocks on the disk. */
public final class FileCopies {
    private FileCopies() {}

    /** What follows the stem of a file's name, such as {@code .scene.json}. */
    public static String endingOf(Path file) {
        return String.valueOf(file.getFileName()).substring(AssetFile.stem(file).length());
    }

    /** The first name that no file has, counting on from any number at the end: {@code cave-2}, {@code cave-3}. */
    public static Path freeName(Path file) {
        String ending = endingOf(file);
        return file.resolveSibling(freeName(
                        AssetFile.stem(file),
                        "-",
                        stem -> Files.exists(file.resolveSibling(stem + ending), LinkOption.NOFOLLOW_LINKS))
                + ending);
    }

    /** The same for any name. The separator comes before the number of a name that had none. */
    public static String freeName(String name, String separator, Predicate<String> taken) {
        Matcher numbered = Pattern.compile("(.*?)(\\d{1,9})").matcher(name);
        boolean counted = numbered.matches();
        String start = counted ? numbered.group(1) : name + separator;
        String digits = counted ? numbered.group(2) : "1";
        String free = name;
        for (long number = Long.parseLong(digits) + 1; taken.test(free); number++) {
            free = start + String.format(Locale.ROOT, "%0" + digits.length() + "d", number);
        }
        return free;
    }

    /** The content of a Tiled map for another place, with its paths leading to the same files. */
    public static byte[] ofMap(Path map, byte[] content, Path copy) {
        return ForeignLinkRewriter.rewritten(map, content, file -> file.equals(map) ? copy : file, () -> {});
    }
}
