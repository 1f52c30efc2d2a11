package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.archive.scene.JsonLineWriter;
import dev.espalier.ecs.internal.archive.scene.OverrideSyntax;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneLayout;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a {@link SceneTree} whose values are canonical, as a save would lay it out. */
public final class SceneTreeWriter {
    /** The key of the embedded prefabs, in a scene that is sent without its folder. */
    static final List<String> CARRIED = List.of("prefabFiles", "prefabs");

    private static final Set<String> OWN_KEYS =
            Set.of(SceneTree.TYPES, SceneTree.GLOBALS, "outside", "prefabFiles", "prefabs", JsonComment.KEY);
    private static final List<String> FIRST = List.of(SceneTree.ID, SceneTree.NAME, SceneTree.PARENT);
    private static final Set<String> OF_INSTANCE =
            Set.of(SceneTree.PREFAB, PrefabRootChange.KEY, OverrideFolding.KEY, OverrideFolding.REMOVED);

    private final JsonLineWriter out = new JsonLineWriter();
    private final Schema schema;
    private final Map<String, TypeDef> types = new HashMap<>();

    private SceneTreeWriter(Schema schema) {
        this.schema = schema;
    }

    public static byte[] scene(SceneTree tree) {
        return new SceneTreeWriter(MergeSchema.declaredBy(tree.head())).file(tree);
    }

    /** A pack that will be stored at {@code target}. Its entities are numbered in the scene's order. */
    public static byte[] pack(SceneTree tree, URI target, String name) {
        return encode(ArchiveFiles.open(scene(tree), target, name).world(), PackFormat.NAME, target, PrefabForm.LINKED);
    }

    /** Encodes a whole world as a file. On the world's thread. */
    public static byte[] encode(World world, String format, @Nullable URI target, PrefabForm form) {
        return new WorldCopy(WorldInternals.inside(world), new SaveScope(null, true, null, false))
                .encode(format, target, form)
                .bytes();
    }

    private byte[] file(SceneTree tree) {
        Value.Struct head = tree.head();
        SceneLayout.header(
                out,
                tree.namedClasses(schema).hasObjects(),
                tree.entries().values().stream().anyMatch(entry -> SceneTree.text(entry, SceneTree.PREFAB) != null));
        head.fields().forEach((key, value) -> {
            if (!OWN_KEYS.contains(key)) {
                SceneLayout.extra(out, key, value);
            }
        });
        object(head, SceneTree.TYPES, (name, type) -> SceneLayout.type(out, name, type.asStruct()));
        object(head, SceneTree.GLOBALS, this::component);
        object(head, "outside", out::line);
        CARRIED.forEach(key -> object(head, key, out::line));
        out.open("entities", '[');
        (tree.isInPreorder() ? tree.entries() : SceneContents.preorder(tree.entries(), tree.children()))
                .values()
                .forEach(this::entry);
        out.close(']');
        out.close('}');
        out.comments().addFile(head);
        return out.toFile(schema);
    }

    private void object(Value.Struct holder, String key, BiConsumer<String, Value> member) {
        out.object(key, new TreeMap<>(SceneTree.part(holder, key).fields()), member);
    }

    private void component(String key, Value value) {
        SceneLayout.component(out, key, types.computeIfAbsent(key, first -> MergeSchema.typeIn(schema, key)), value);
    }

    private void entry(Value.Struct folded) {
        out.comments().addEntity(folded.get(SceneTree.ID).asText(), folded);
        Value.Struct entry = SceneTree.asWritten(folded);
        boolean instance = SceneTree.text(entry, SceneTree.PREFAB) != null;
        out.open(null, '{');
        for (String key : FIRST) {
            if (entry.has(key)) {
                out.line(key, entry.get(key));
            }
        }
        entry.fields().forEach((key, value) -> {
            if (!FIRST.contains(key) && !key.equals(SceneTree.COMPONENTS) && !(instance && OF_INSTANCE.contains(key))) {
                out.line(key, value);
            }
        });
        if (instance) {
            out.line(SceneTree.PREFAB, entry.get(SceneTree.PREFAB));
            if (entry.has(PrefabRootChange.KEY)) {
                out.line(PrefabRootChange.KEY, entry.get(PrefabRootChange.KEY));
            }
        }
        object(entry, SceneTree.COMPONENTS, this::component);
        if (instance) {
            OverrideSyntax.write(
                    out,
                    Stream.concat(
                                    OverrideSyntax.overrides(SceneTree.part(entry, OverrideFolding.KEY)).stream(),
                                    OverrideSyntax.removed(
                                            Value.items(SceneTree.items(entry.get(OverrideFolding.REMOVED))))
                                            .stream())
                            .toList());
        }
        out.close('}');
    }
}
