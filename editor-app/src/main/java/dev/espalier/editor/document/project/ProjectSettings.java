package dev.espalier.editor.document.project;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The content of {@code espalier.json}: an immutable view of what is stored, whose unknown keys it keeps. */
public final class ProjectSettings {
    private static final String FORMAT = "espalier.project";
    private static final int VERSION = 1;

    /** What a new project starts with. */
    public static final ProjectSettings DEFAULTS = new ProjectSettings(
            Value.struct().put("format", FORMAT).put("version", VERSION).build());

    /** The systems that a run command can be given for. */
    public enum Os {
        /** Any system that has no command of its own. */
        DEFAULT,
        LINUX,
        MACOS,
        WINDOWS;

        public static Os current() {
            String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
            return name.startsWith("windows") ? WINDOWS : name.startsWith("mac") ? MACOS : LINUX;
        }

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Value.Struct stored;

    private ProjectSettings(Value.Struct stored) {
        this.stored = stored;
    }

    /** Throws {@link ValueException} with the place of the first fault. */
    public static ProjectSettings of(Value value) {
        Value.Struct stored = value.asStruct();
        check(stored, "format", it -> require(it.equals(Value.of(FORMAT)), "\"" + FORMAT + "\"", it));
        check(stored, "version", it -> {
            if (it.asInt() > VERSION) {
                throw new ValueException(
                        FieldPath.root(), "version " + it + " needs a later Espalier; this one reads " + VERSION);
            }
        });
        List.of("assets", "schema", "types").forEach(key -> check(stored, key, ProjectSettings::requirePath));
        check(stored, "tiledExport", it -> {
            requirePath(it);
            require(it.asText().matches(".*\\{name}.*\\.tm[xj]"), "a path such as maps/{name}.tmx", it);
        });
        check(stored, "yAxis", it -> require(List.of("up", "down").contains(it.asText()), "\"up\" or \"down\"", it));
        check(stored, "pixelsPerUnit", it -> {
            require(it.asDouble() > 0 && Double.isFinite(it.asDouble()), "a number above 0", it);
        });
        check(stored, "run", run -> {
            if (!(run instanceof Value.Text)) {
                require(run instanceof Value.Struct, "a command, or an object with one for each system", run);
                List.of(Os.values()).forEach(os -> check(run.asStruct(), os.key(), Value::asText));
            }
        });
        check(
                stored,
                "mapping",
                all -> all.asStruct()
                        .fields()
                        .keySet()
                        .forEach(type -> check(all.asStruct(), type, it -> new TypeMapping(type, it.asStruct()))));
        return new ProjectSettings(stored);
    }

    static void check(Value.Struct holder, String key, Consumer<Value> test) {
        try {
            if (!holder.get(key).isNull()) {
                test.accept(holder.get(key));
            }
        } catch (ValueException e) {
            throw e.under(FieldPath.root().key(key));
        }
    }

    private static void require(boolean holds, String expected, Value found) {
        if (!holds) {
            throw ValueException.expected(expected, found);
        }
    }

    private static void requirePath(Value path) {
        try {
            var unused = Path.of(path.asText());
        } catch (InvalidPathException e) {
            throw ValueException.expected("a path", path);
        }
    }

    /** The folder of images and prefabs, relative to the project's folder. */
    public String assets() {
        return path("assets", ".");
    }

    /** The file of the game's schema, relative to the project's folder. */
    public String schema() {
        return path("schema", "game.schema.json");
    }

    /** The folder of designers' types, relative to the project's folder. */
    public String types() {
        return path("types", "types");
    }

    /** Where each saved scene is also written as a Tiled map, with {@code {name}} for its name; empty for nowhere. */
    public String tiledExport() {
        return path("tiledExport", "");
    }

    private String path(String key, String usual) {
        return stored.get(key) instanceof Value.Text text ? text.value().replace('\\', '/') : usual;
    }

    /** Whether y grows towards the top of the screen. */
    public boolean yUp() {
        return stored.get("yAxis").equals(Value.of("up"));
    }

    /** How many pixels of an image make one unit of the world. */
    public double pixelsPerUnit() {
        return stored.get("pixelsPerUnit").isNull()
                ? 1
                : stored.get("pixelsPerUnit").asDouble();
    }

    /** The command that is written for just this system, or the empty string. */
    public String run(Os os) {
        return commands().get(os.key()) instanceof Value.Text text ? text.value() : "";
    }

    /** The command that runs the game on this machine, or the empty string. */
    public String runHere() {
        return run(Os.current()).isBlank()
                ? run(Os.DEFAULT).strip()
                : run(Os.current()).strip();
    }

    private Value.Struct commands() {
        return stored.get("run") instanceof Value.Struct each
                ? each
                : Value.struct().put(Os.DEFAULT.key(), stored.get("run")).build();
    }

    /** What the fields of a game's own types mean to the viewport, in the file's order. */
    public List<TypeMapping> mappings() {
        return mapping().fields().entrySet().stream()
                .filter(entry -> !entry.getValue().isNull())
                .map(entry -> new TypeMapping(entry.getKey(), entry.getValue().asStruct()))
                .toList();
    }

    private Value.Struct mapping() {
        return stored.get("mapping") instanceof Value.Struct all
                ? all
                : Value.struct().build();
    }

    /** A copy with one key changed, or left out for the null value. Throws {@link ValueException} if it is invalid. */
    public ProjectSettings with(String key, Value value) {
        return of(value.isNull() ? stored.without(key) : stored.with(key, value));
    }

    /** A copy with this command for a system, or none for blank text. */
    public ProjectSettings withRun(Os os, String command) {
        if (command.strip().equals(run(os))) {
            return this;
        }
        Value.Struct.Builder kept = Value.struct();
        commands()
                .with(os.key(), command.isBlank() ? Value.ofNull() : Value.of(command.strip()))
                .fields()
                .forEach((key, each) -> {
                    if (!each.isNull()) {
                        kept.put(key, each);
                    }
                });
        Value.Struct all = kept.build();
        boolean plain = all.without(Os.DEFAULT.key()).fields().isEmpty();
        return with("run", plain ? all.get(Os.DEFAULT.key()) : all);
    }

    /** A copy with this mapping in place of its type's. An empty one removes it. */
    public ProjectSettings withMapping(TypeMapping one) {
        Value.Struct all = one.stored().fields().isEmpty()
                ? mapping().without(one.type())
                : mapping().with(one.type(), one.stored());
        return with("mapping", all.fields().isEmpty() ? Value.ofNull() : all);
    }

    public Value.Struct toValue() {
        return stored;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ProjectSettings settings && stored.equals(settings.stored);
    }

    @Override
    public int hashCode() {
        return stored.hashCode();
    }
}
