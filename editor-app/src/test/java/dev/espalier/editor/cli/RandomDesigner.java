package dev.espalier.editor.cli;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes random edits to a level and its prefab, as the editor would, and remembers what each should bring about. */
final class RandomDesigner {
    static final String LEVEL = "level.scene.json";
    static final String PREFAB = "guard.scene.json";
    static final List<String> FILES = List.of(LEVEL, PREFAB);

    private static final String START = """
            {'format': 'espalier.scene', 'version': 1, 'types': {'g.Health': {'form': 'struct', 'fields': [
              {'name': 'hp', 'kind': 'int'}, {'name': 'friend', 'kind': 'entity'}]}}, 'entities': [""";

    /** One thing that is true of the loaded level. An entity that is not there has the fact {@code gone}. */
    record Fact(String id, String aspect, String value) {
        boolean holdsIn(Map<String, Map<String, String>> level) {
            return aspect.equals("gone")
                    ? !level.containsKey(id)
                    : value.equals(level.getOrDefault(id, Map.of()).get(aspect));
        }
    }

    final List<Fact> wanted = new ArrayList<>();

    private final Random random;
    private final String name;
    private int count;

    RandomDesigner(Random random, String name) {
        this.random = random;
        this.name = name;
    }

    static void start(Path folder) throws IOException {
        Files.createDirectories(folder);
        write(folder.resolve(PREFAB), """
                {'id': 'guard'}, {'id': 'spear', 'parent': 'guard', 'components': {'Health': {'hp': 1}}},
                {'id': 'tip', 'parent': 'spear', 'components': {'Health': {'hp': 2}}},
                {'id': 'hat', 'parent': 'guard', 'components': {'Health': {'hp': 3}}}""");
        write(folder.resolve(LEVEL), """
                {'id': 'i', 'prefab': 'guard.scene.json', 'overrides': {'tip': {'fields': {'Health': {'hp': 4}}}}},
                {'id': 'rat', 'components': {'Health': {'hp': 5, 'friend': 'i/tip'}}}, {'id': 'gem', 'parent': 'i/hat'}""");
    }

    private static void write(Path file, String entities) throws IOException {
        Files.writeString(file, (START + entities + "]}").replace('\'', '"'));
        save(open(file), file);
    }

    private static World open(Path file) {
        return ArchiveFiles.open(ArchiveFiles.read(file), file.toUri(), file.toString())
                .world();
    }

    private static void save(World world, Path file) throws IOException {
        Files.write(file, SceneTreeWriter.encode(world, "scene", file.toUri(), PrefabForm.LINKED));
    }

    static List<ArchiveProblem> problems(Path folder) {
        return FILES.stream()
                .flatMap(file ->
                        ArchiveFiles.validate(ArchiveFiles.readWithPrefabs(folder.resolve(file)), file, null).stream())
                .toList();
    }

    /** Each entity of the loaded level with its aspects. Its hit points count only in the field that is declared. */
    static Map<String, Map<String, String>> facts(Path folder) throws IOException {
        SceneContents level = SceneContents.of(WorldInternals.inside(open(folder.resolve(LEVEL))));
        String text = Files.readString(folder.resolve(LEVEL));
        Map<String, Map<String, String>> facts = new HashMap<>();
        level.entities().forEach((id, item) -> {
            Map<String, String> its = new HashMap<>(Map.of("parent", String.valueOf(item.parent())));
            if (item.components().get("g.Health") instanceof Value.Struct health) {
                its.put("hp", health.get(hpField(level.schema())).toString());
                its.put("friend", health.get("friend") instanceof Value.Ref ref ? ref.target() : "");
            }
            facts.put(id, its);
        });
        facts.put(
                "comments",
                Pattern.compile("// \\w+")
                        .matcher(text)
                        .results()
                        .collect(Collectors.toMap(it -> it.group(), it -> "there")));
        return facts;
    }

    private static String hpField(Schema schema) {
        TypeDef health = schema.find("g.Health");
        return health == null ? "hp" : health.fields().get(0).name();
    }

    /** Leaves the folder valid, and keeps only the wishes that its later edits left standing. */
    void edit(Path folder, int edits) throws IOException {
        wanted.clear();
        for (int done = 0; done < edits; ) {
            List<byte[]> before =
                    FILES.stream().map(folder::resolve).map(ArchiveFiles::read).toList();
            if (tryEdit(folder) && problems(folder).isEmpty()) {
                done++;
            } else {
                Files.write(folder.resolve(LEVEL), before.get(0));
                Files.write(folder.resolve(PREFAB), before.get(1));
            }
        }
        Map<String, Map<String, String>> now = facts(folder);
        wanted.removeIf(fact -> !fact.holdsIn(now));
    }

    private boolean tryEdit(Path folder) throws IOException {
        count++;
        int sort = random.nextInt(12);
        if (sort == 0) {
            for (String file : FILES) {
                Files.writeString(
                        folder.resolve(file),
                        Files.readString(folder.resolve(file)).replace("\"hp\"", "\"life\""));
            }
            return true;
        }
        if (sort == 1) {
            String comment = "// " + name + count;
            Files.writeString(
                    folder.resolve(LEVEL),
                    Files.readString(folder.resolve(LEVEL))
                            .replaceFirst("\"id\": \"" + pick(List.of("i", "rat", "gem")), comment + "\n$0"));
            return wanted.add(new Fact("comments", comment, "there"));
        }
        Path file = folder.resolve(sort < 4 ? PREFAB : LEVEL);
        World world = open(file);
        Map<String, Map<String, String>> before = facts(folder);
        try {
            editWorld(WorldInternals.inside(world));
        } catch (EcsException | ValueException refused) {
            return false;
        }
        save(world, file);
        if (sort >= 4) {
            noteWishes(before, facts(folder));
        }
        return true;
    }

    private void editWorld(LocalWorld world) {
        List<Long> entities = List.copyOf(SceneContents.handlesOf(world).values());
        String entity = HandleBits.text(pick(entities));
        String other = HandleBits.text(pick(entities));
        String field = hpField(world.schema());
        Value number = Value.of(1000 * count + Math.floorMod(name.hashCode(), 1000));
        Edit edit = switch (random.nextInt(6)) {
            case 0 ->
                Edit.create(
                        "new",
                        null,
                        entity,
                        Value.struct()
                                .put("Health", Value.struct().put(field, number).build())
                                .build());
            case 1 -> Edit.destroySubtree(entity);
            case 2 -> Edit.reparent(entity, other);
            case 3 -> Edit.set(entity, "Health", FieldPath.parse("friend"), new Value.Ref(other));
            default -> Edit.set(entity, "Health", FieldPath.parse(field), number);
        };
        if (world.schema().find("Health") == null
                || (HandleBits.parse(entity) == entities.get(0)
                        && edit.toValue().get("op").asText().startsWith("destroy"))) {
            throw new ValueException(FieldPath.root(), "nothing would be left to edit");
        }
        EntityOrigin.Load load = world.entities().loads().get(0);
        PatchApplier.apply(world, List.of(edit))
                .created()
                .values()
                .forEach(handle -> world.entities()
                        .setOrigin(
                                HandleBits.parse(handle),
                                new EntityOrigin(
                                        load, name + count, Value.struct().build())));
    }

    private void noteWishes(Map<String, Map<String, String>> before, Map<String, Map<String, String>> after) {
        before.keySet().stream()
                .filter(id -> !after.containsKey(id))
                .forEach(id -> wanted.add(new Fact(id, "gone", "")));
        after.forEach((id, aspects) -> aspects.forEach((aspect, value) -> {
            if (!value.isEmpty()
                    && !value.equals(before.getOrDefault(id, Map.of()).get(aspect))) {
                wanted.add(new Fact(id, aspect, value));
            }
        }));
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
