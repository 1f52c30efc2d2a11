package dev.espalier.editor.scene.importing;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A node of an imported file, with its position for error messages. A number may be written as text. */
public final class ImportNode {
    /** The key under which a tree that was XML keeps an element's line. */
    public static final String LINE = "@line";

    private static final Pattern COLOR = Pattern.compile("#?(\\p{XDigit}{2})?(\\p{XDigit}{6})");

    private final Path file;
    private final @Nullable ImportNode parent;
    private final Object step;
    private final Value value;

    private ImportNode(Path file, @Nullable ImportNode parent, Object step, Value value) {
        this.file = file;
        this.parent = parent;
        this.step = step;
        this.value = value;
    }

    public static ImportNode root(Path file, Value value) {
        return new ImportNode(file, null, "", value);
    }

    public Path file() {
        return file;
    }

    public Value value() {
        return value;
    }

    public boolean isAbsent() {
        return value.isNull();
    }

    public boolean has(String key) {
        return !get(key).isAbsent();
    }

    /** The child under a key; absent if this node is absent. */
    public ImportNode get(String key) {
        return new ImportNode(file, this, key, isAbsent() ? value : struct().get(key));
    }

    public List<String> keys() {
        return isAbsent()
                ? List.of()
                : struct().fields().keySet().stream()
                        .filter(key -> !key.equals(LINE))
                        .sorted()
                        .toList();
    }

    /** Returns this node, or the other one if this is absent. */
    public ImportNode or(ImportNode other) {
        return isAbsent() ? other : this;
    }

    /** The items of a list; none if this is absent. */
    public List<ImportNode> items() {
        if (isAbsent()) {
            return List.of();
        }
        if (!(value instanceof Value.Items list)) {
            throw expected("a list");
        }
        return new AbstractList<>() {
            @Override
            public ImportNode get(int index) {
                return new ImportNode(file, ImportNode.this, index, list.items().get(index));
            }

            @Override
            public int size() {
                return list.items().size();
            }
        };
    }

    /** The items of a list, which XML writes as comma-separated text. */
    public List<ImportNode> commaItems() {
        return value instanceof Value.Text text
                ? Arrays.stream(text.value().split(",", -1))
                        .map(item -> new ImportNode(file, parent, step, Value.of(item.strip())))
                        .toList()
                : items();
    }

    public List<ImportNode> list(String key) {
        return get(key).items();
    }

    /** One number of a list. */
    public double numberAt(int index) {
        if (index >= items().size()) {
            throw expected("a list of " + (index + 1) + " numbers or more");
        }
        return items().get(index).number();
    }

    /** Empty if this is absent. */
    public String text() {
        if (value instanceof Value.Struct || value instanceof Value.Items) {
            throw expected("text");
        }
        return isAbsent() ? "" : value instanceof Value.Text text ? text.value() : value.toString();
    }

    public String text(String key) {
        return get(key).text();
    }

    public double number() {
        try {
            double number =
                    (value instanceof Value.Text text ? Num.parse(text.value().strip()) : value).asDouble();
            if (Math.abs(number) <= Float.MAX_VALUE) {
                return number;
            }
        } catch (ValueException e) {
            throw expected("a number");
        }
        throw expected("a number that fits a float");
    }

    public double number(String key, double otherwise) {
        return has(key) ? get(key).number() : otherwise;
    }

    public long whole(long min, long max) {
        double number = number();
        if (number != Math.rint(number) || number < min || number > max) {
            throw expected("a whole number from " + min + " to " + max);
        }
        return (long) number;
    }

    /** A whole number that is at least 0. */
    public int count(String key, int otherwise) {
        return has(key) ? (int) get(key).whole(0, Integer.MAX_VALUE) : otherwise;
    }

    /** A required whole number that is at least 1. */
    public int size(String key) {
        return (int) get(key).whole(1, Integer.MAX_VALUE);
    }

    public boolean flag(boolean otherwise) {
        return switch (text().strip().toLowerCase(Locale.ROOT)) {
            case "" -> otherwise;
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw expected("true or false");
        };
    }

    /** Reads {@code #rrggbb} or {@code #aarrggbb} as ARGB. */
    public int color(int otherwise) {
        if (text().isEmpty()) {
            return otherwise;
        }
        var match = COLOR.matcher(text().strip());
        if (!match.matches()) {
            throw expected("a colour such as #ff8800");
        }
        return Integer.parseUnsignedInt((match.group(1) == null ? "ff" : match.group(1)) + match.group(2), 16);
    }

    /** The file that this text names, relative to the one that holds it. */
    public Path link() {
        try {
            return file.resolveSibling(text().replace('\\', '/')).normalize();
        } catch (InvalidPathException e) {
            throw expected("a path");
        }
    }

    /** The bytes of the file that this text names. */
    public byte[] readLink() {
        if (!Files.isRegularFile(link())) {
            throw fault("there is no file " + link());
        }
        try {
            return ArchiveFiles.read(link());
        } catch (UncheckedIOException e) {
            throw fault(String.valueOf(e.getMessage()));
        }
    }

    /** The size of the image that this text names or holds; empty if it cannot be read. */
    public Optional<ImageSize> imageSize() {
        Optional<ImageSize> size;
        try {
            size = LocalFileReader.isEmbedded(text())
                    ? ImageSize.of(LocalFileReader.bytes(text()))
                    : Optional.of(link()).filter(Files::isRegularFile).flatMap(ImageSize::of);
        } catch (IOException e) {
            throw fault(String.valueOf(e.getMessage()));
        }
        return size.filter(it -> it.width() > 0 && it.height() > 0);
    }

    public EcsException fault(String problem) {
        return ImportTextReader.refusal(file + (line() > 0 ? ":" + line() : "") + ": " + place() + problem);
    }

    public EcsException tooLarge(String refusal) {
        return new EcsException(EcsException.Reason.TOO_LARGE, fault(refusal).getMessage());
    }

    public EcsException expected(String what) {
        String found = isAbsent() ? "nothing" : value.toString();
        return fault("expected " + what + ", found " + (found.length() > 40 ? found.substring(0, 40) + "…" : found));
    }

    /** The line number, counted from 1; 0 in JSON, where the path is more useful. */
    int line() {
        if (value instanceof Value.Struct struct && struct.get(LINE) instanceof Num line) {
            return line.asInt();
        }
        return parent == null ? 0 : parent.line();
    }

    /** Empty, or ending in a colon and a space. */
    String place() {
        String place = line() > 0 ? (step instanceof String key ? key : "") : path();
        return place.isEmpty() ? "" : place + ": ";
    }

    private String path() {
        String before = parent == null ? "" : parent.path();
        return step instanceof Integer ? before + "[" + step + "]" : before + (before.isEmpty() ? "" : ".") + step;
    }

    private Value.Struct struct() {
        if (!(value instanceof Value.Struct struct)) {
            throw expected("an object");
        }
        return struct;
    }
}
