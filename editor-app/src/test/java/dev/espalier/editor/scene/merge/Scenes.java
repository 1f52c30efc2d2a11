package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import java.nio.charset.StandardCharsets;

/** Scenes for tests, written with single quotes. */
final class Scenes {
    static final String TYPES = """
            'types': {'game.Health': {'form': 'struct', 'fields': [
                {'name': 'hp', 'kind': 'int'}, {'name': 'max', 'kind': 'float'}, {'name': 'tags', 'kind': 'set<string>'},
                {'name': 'friend', 'kind': 'entity'}, {'name': 'loot', 'kind': 'map<int,int>'}]}},
            """;

    private Scenes() {}

    static byte[] file(String head, String entities) {
        return ("{'format': 'espalier.scene', 'version': 1, " + head + "'entities': [" + entities + "]}")
                .replace('\'', '"')
                .getBytes(StandardCharsets.UTF_8);
    }

    static SceneTree tree(String head, String entities) {
        return SceneTreeReader.read(file(head, entities), "test");
    }

    static String text(SceneTree tree) {
        return new String(SceneTreeWriter.scene(tree), StandardCharsets.UTF_8);
    }

    static World open(byte[] bytes) {
        return ArchiveFiles.open(bytes, null, "test").world();
    }

    /** What the editor writes. */
    static String save(World world) {
        return new String(SceneTreeWriter.encode(world, "scene", null, PrefabForm.LINKED), StandardCharsets.UTF_8);
    }

    static String saved(SceneTree tree) {
        return save(open(SceneTreeWriter.scene(tree)));
    }

    static SceneTree pickAll(SceneTree tree, MergeSide side) {
        return ConflictResolver.pick(tree, tree.conflicts(), side);
    }
}
