package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin gives the code of an inline function line numbers past the end of the caller's file. The class's source map
 * (JSR 45) leads from those to the function's own line, and to the line that called it. Any thread.
 */
final class InlinedLines {
    private static final Pattern SOURCE_MAP = Pattern.compile("(?s)SMAP\n[^\n]*+\nKotlin\n(.*?)\\*E\n");
    private static final Pattern ENTRY = Pattern.compile("(?m)^(?:\\*S (?<stratum>\\w+)"
            + "|\\+ (?<id>\\d+) (?<name>.+)\n(?<owner>.+)"
            + "|(?<in>\\d{1,9})#(?<file>\\d+)(?:,(?<count>\\d{1,9}))?:(?<out>\\d{1,9})(?:,(?<step>\\d{1,9}))?)$");
    private static final Map<String, List<Run>> BY_CLASS = new ConcurrentHashMap<>();

    private record SourceFile(String name, String owner) {}

    /** {@code count} lines of a file from {@code in}, each of which became {@code step} lines from {@code out}. */
    private record Run(boolean isCall, SourceFile file, int in, int count, int out, int step) {
        boolean holds(int line) {
            return line >= out && line - out < (long) count * step;
        }

        int sourceOf(int line) {
            return in + (line - out) / step;
        }
    }

    private InlinedLines() {}

    /** The place itself, or for inlined code the place in the inline function and then its call. */
    static List<SourcePlace> of(SourcePlace place) {
        if (place.file() == null || !place.file().endsWith(".kt")) {
            return List.of(place);
        }
        List<SourcePlace> found = new ArrayList<>();
        for (Run run : BY_CLASS.computeIfAbsent(place.type(), InlinedLines::runsOf)) {
            int line = run.holds(place.line()) ? run.sourceOf(place.line()) : -1;
            if (line >= 0 && run.isCall()) {
                found.add(
                        new SourcePlace(place.type(), place.method(), run.file().name(), line));
            } else if (line >= 0 && !(line == place.line() && run.file().name().equals(place.file()))) {
                found.add(new SourcePlace(
                        run.file().owner(), "inlined", run.file().name(), line));
            }
        }
        return found.isEmpty() ? List.of(place) : found;
    }

    private static List<Run> runsOf(String className) {
        Matcher map = SOURCE_MAP.matcher(classFile(className));
        Matcher entry = ENTRY.matcher(map.find() ? map.group(1) : "");
        Map<String, SourceFile> files = new HashMap<>();
        List<Run> runs = new ArrayList<>();
        boolean isCall = false;
        while (entry.find()) {
            SourceFile file = files.get(entry.group("file"));
            if (entry.group("stratum") != null) {
                isCall = entry.group("stratum").equals("KotlinDebug");
            } else if (entry.group("id") != null) {
                files.put(
                        entry.group("id"),
                        new SourceFile(entry.group("name"), entry.group("owner").replace('/', '.')));
            } else if (file != null) {
                runs.add(new Run(
                        isCall,
                        file,
                        number(entry.group("in")),
                        number(entry.group("count")),
                        number(entry.group("out")),
                        number(entry.group("step"))));
            }
        }
        return runs;
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 1 : Integer.parseInt(digits);
    }

    /** The map lies in the file as plain text. Empty for a class whose file cannot be had. */
    private static String classFile(String className) {
        String name = className.replace('.', '/') + ".class";
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        ClassLoader loader = own != null && own.getResource(name) != null ? own : ClassLoader.getSystemClassLoader();
        try (InputStream file = loader.getResourceAsStream(name)) {
            return file == null ? "" : new String(file.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }
}
