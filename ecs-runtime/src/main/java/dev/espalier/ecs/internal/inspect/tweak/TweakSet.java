package dev.espalier.ecs.internal.inspect.tweak;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The content of a tweaks file.
 *
 * @param enabled whether the editor applies it when it attaches to the game
 */
public record TweakSet(String name, boolean enabled, List<Tweak> tweaks) {
    public static final String SUFFIX = ".tweaks.json";
    public static final int MAX_TWEAKS = 1000;

    private static final String FORMAT = "espalier.tweaks";
    private static final int VERSION = 1;
    private static final Set<String> KEYS = Set.of("query", "root", "path", "value");

    /** Throws an {@link IOException} that names the file and the place of a mistake. */
    public static TweakSet read(Path file) throws IOException {
        String name = String.valueOf(file.getFileName());
        try {
            Value.Struct stored =
                    JsonValueReader.parseFile(ArchiveFiles.read(file)).asStruct();
            if (!stored.get("format").equals(Value.of(FORMAT))) {
                throw mistake(FieldPath.parse("format"), "expected \"" + FORMAT + "\"");
            }
            if (!(stored.get("version") instanceof Num version) || version.asDouble() != VERSION) {
                throw mistake(FieldPath.parse("version"), "this release reads only version " + VERSION);
            }
            if (!(stored.get("tweaks") instanceof Value.Items items)) {
                throw mistake(FieldPath.parse("tweaks"), "expected a list");
            }
            if (stored.has("enabled") && !(stored.get("enabled") instanceof Value.Bool)) {
                throw mistake(FieldPath.parse("enabled"), "expected true or false");
            }
            List<Tweak> tweaks = new ArrayList<>();
            for (Value item : items.items()) {
                try {
                    if (!KEYS.containsAll(item.asStruct().fields().keySet())) {
                        throw mistake(FieldPath.root(), "a tweak has only the keys query, root, path and value");
                    }
                    tweaks.add(RecordCodec.fromValue(Tweak.class, item));
                } catch (ValueException e) {
                    throw e.under(FieldPath.parse("tweaks").index(tweaks.size()));
                }
            }
            check(tweaks);
            return new TweakSet(
                    name.endsWith(SUFFIX) ? name.substring(0, name.length() - SUFFIX.length()) : name,
                    !stored.get("enabled").equals(Value.of(false)),
                    List.copyOf(tweaks));
        } catch (ValueException | EcsException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    /** Throws a {@link ValueException} for the first tweak that no game could apply. */
    public static void check(List<Tweak> tweaks) {
        FieldPath list = FieldPath.parse("tweaks");
        if (tweaks.size() > MAX_TWEAKS) {
            throw mistake(list, "a set holds at most " + MAX_TWEAKS + " tweaks");
        }
        for (int i = 0; i < tweaks.size(); i++) {
            Tweak tweak = tweaks.get(i);
            if ((tweak.query() == null) == (tweak.root() == null)) {
                throw mistake(list.index(i), "a tweak needs either a query or a root");
            }
            if (tweak.path().isRoot() || tweak.value() == null) {
                throw mistake(list.index(i), "a tweak needs a path and a value");
            }
            if (tweak.query() != null) {
                try {
                    QueryText.check(tweak.query());
                } catch (EcsException e) {
                    throw mistake(list.index(i).key("query"), String.valueOf(e.getMessage()));
                }
            }
        }
    }

    private static ValueException mistake(FieldPath place, String problem) {
        return new ValueException(place, problem);
    }

    public Value toValue() {
        return Value.struct()
                .put("format", FORMAT)
                .put("version", VERSION)
                .put("enabled", enabled)
                .put(
                        "tweaks",
                        Value.items(tweaks.stream().map(RecordCodec::toValue).toList()))
                .build();
    }
}
