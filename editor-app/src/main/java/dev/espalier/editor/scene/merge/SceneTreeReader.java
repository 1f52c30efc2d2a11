package dev.espalier.editor.scene.merge;

import com.fasterxml.jackson.core.JsonParser;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.ArchiveParser;
import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.archive.comments.SceneComments;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads either encoding as a {@link SceneTree}. A file whose structure is broken is refused with the error's position.
 */
public final class SceneTreeReader {
    private static final Set<String> DERIVED = Set.of("format", "version", "requires", "entities");

    private SceneTreeReader() {}

    public static boolean isPack(byte[] bytes) {
        return PackFormat.matches(bytes);
    }

    /** As {@link #read(byte[], String, URI, URI)}, for a scene. */
    public static SceneTree read(byte[] bytes, String name) {
        return read(bytes, name, null, null);
    }

    /** A pack at {@code source} is read as the scene that it would give at {@code home}, which decides its links. */
    public static SceneTree read(byte[] bytes, String name, @Nullable URI source, @Nullable URI home) {
        if (isPack(bytes)) {
            World world = ArchiveFiles.open(bytes, source, name).world();
            return tree(SceneTreeWriter.encode(world, SceneFormat.NAME, home, PrefabForm.CARRIED), name);
        }
        ProblemCollector problems = new ProblemCollector(name);
        ParsedArchive parsed = ArchiveParser.parse(bytes, null, LoadLimits.current(), problems);
        problems.refuseErrors();
        Archive archive = parsed.archive();
        // The reader has expanded any instances, so then the text is needed once more.
        boolean plain = archive.links().outside().length == 0
                && archive.pools().stream().noneMatch(pool -> pool.type().name().equals(TypeNames.PREFAB_INSTANCE));
        return plain ? tree(archive) : tree(bytes, name);
    }

    private static SceneTree tree(Archive archive) {
        ArchiveRows rows = archive.rows();
        Schema names = ArchiveTypes.withUntyped(archive);
        Value.Struct.Builder[] components = new Value.Struct.Builder[rows.count()];
        Arrays.setAll(components, row -> Value.struct());
        for (ComponentTable pool : archive.pools()) {
            String key = names.nameOf(pool.type());
            for (int cell = 0; cell < pool.size(); cell++) {
                components[pool.rows()[cell]].put(key, pool.value(cell));
            }
        }
        IntFunction<EntityOrigin> origin = row -> Objects.requireNonNull(rows.origins()[row]);
        Map<String, Value.Struct> entries = new LinkedHashMap<>(2 * rows.count());
        for (int row = 0; row < rows.count(); row++) {
            int parent = rows.parents()[row] - 1;
            Value.Struct own = components[row].build();
            Value.Struct.Builder entry =
                    Value.struct().put(SceneTree.ID, origin.apply(row).id());
            if (rows.names()[row] != null) {
                entry.put(SceneTree.NAME, rows.names()[row]);
            }
            if (parent >= 0) {
                entry.put(SceneTree.PARENT, origin.apply(parent).id());
            }
            entry.putAll(origin.apply(row).extras());
            SceneTree.putUnlessAbsent(entry, SceneTree.COMPONENTS, own.fields().isEmpty() ? null : own);
            entries.put(origin.apply(row).id(), entry.build());
        }
        Value.Struct.Builder globals = Value.struct();
        archive.globals().forEach(global -> globals.put(global.key(names.nameOf(global.type())), global.value(0)));
        Value.Struct head = SceneTree.withFilled(
                archive.extras(), SceneTree.TYPES, archive.types().toValue());
        return new SceneTree(SceneTree.withFilled(head, SceneTree.GLOBALS, globals.build()), entries);
    }

    /** Reads text that is known to be a valid scene. */
    private static SceneTree tree(byte[] scene, String name) {
        String text = SceneFormat.text(scene, name);
        SceneComments comments = SceneComments.read(text);
        Value.Struct file;
        try (JsonParser parser = JsonValueReader.TOLERANT.createParser(text)) {
            parser.nextToken();
            file = JsonValueReader.read(parser).asStruct();
        } catch (IOException e) {
            throw new UncheckedIOException("text that parsed once did not parse again", e);
        }
        Map<String, Value.Struct> entries = new LinkedHashMap<>();
        for (Value item : SceneTree.items(file.get("entities"))) {
            Value.Struct entry = tidy(item.asStruct(), SceneTree.COMPONENTS);
            if (entry.get(SceneTree.NAME).isNull()) {
                entry = SceneTree.with(entry, SceneTree.NAME, null);
            }
            if (!(entry.get(SceneTree.PARENT) instanceof Value.Text)) {
                entry = SceneTree.with(
                        entry,
                        SceneTree.PARENT,
                        entry.get(SceneTree.PARENT) instanceof Value.Ref ref ? Value.of(ref.target()) : null);
            }
            String id = entry.get(SceneTree.ID).asText();
            entries.put(id, JsonComment.into(OverrideFolding.fold(entry), comments.ofEntity(id)));
        }
        for (String key : DERIVED) {
            file = file.without(key);
        }
        return new SceneTree(
                JsonComment.into(tidy(tidy(file, SceneTree.TYPES), SceneTree.GLOBALS), comments.ofFile()), entries);
    }

    private static Value.Struct tidy(Value.Struct holder, String key) {
        return SceneTree.part(holder, key).fields().isEmpty() ? SceneTree.with(holder, key, null) : holder;
    }
}
