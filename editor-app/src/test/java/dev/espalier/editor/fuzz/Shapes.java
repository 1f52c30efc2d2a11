package dev.espalier.editor.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.editor.panels.viewport.mapping.GdxAtlasFile;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.merge.GitConflictMarkers;
import dev.espalier.editor.scene.merge.LinkedFiles;
import dev.espalier.reflect.schema.SchemaFiles;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Inputs that grow in one direction each, for {@link Growth}. JSON is written with single quotes. */
final class Shapes {
    record Shape(String name, int size, IntFunction<Sample> input, Consumer<Path> reader) {}

    private static final String MAP = "<map width='9' height='9' tilewidth='8' tileheight='8'>";
    private static final String SHEET = "<tileset firstgid='1' tilewidth='8' tileheight='8'/>";

    private Shapes() {}

    static List<Shape> all() {
        List<Shape> all = new ArrayList<>();
        for (Shape scene : scenes()) {
            all.add(new Shape("Scene: " + scene.name, scene.size, scene.input, Shapes::read));
            all.add(new Shape(
                    "Pack: " + scene.name,
                    scene.size,
                    n -> Sample.of("a.pack", Game.save(open(scene.input.apply(n)), ArchiveFormat.PACK)),
                    Shapes::read));
            if (List.of("entities", "components of one entity", "depth of the tree", "items of a list")
                    .contains(scene.name)) {
                all.add(new Shape(
                        "Recording: " + scene.name,
                        scene.size,
                        n -> Sample.of("a.rewind", Game.record(open(scene.input.apply(n)))),
                        file -> RecordingFile.validate(RecordingFile.read(file, "a"), "a")));
            }
        }
        all.addAll(imports());
        all.addAll(others());
        return all;
    }

    private static List<Shape> scenes() {
        String goblin = scene("", "{'id': 'g', 'components': {'Transform2D': {'x': 1}}}, {'id': 's', 'parent': 'g'}");
        return List.of(
                archive(
                        "entities",
                        10_000,
                        n -> scene(
                                "",
                                each(
                                        n,
                                        ",",
                                        "{'id': 'e#', 'name': 'E#', 'components': {'Transform2D': {'x': #}, 'Aim': {'at': {'$entity': 'e0'}}}}"))),
                archive(
                        "components of one entity",
                        1000,
                        n -> scene("", "{'id': 'e', 'components': {" + each(n, ",", "'C#': {'a': #}") + "}}")),
                archive(
                        "fields of one type",
                        2000,
                        n -> scene(
                                "'types': {'T': {'form': 'struct', 'fields': ["
                                        + each(n, ",", "{'name': 'f#', 'kind': 'int'}") + "]}},",
                                "{'id': 'e', 'components': {'T': {" + each(n, ",", "'f#': #") + "}}}")),
                archive(
                        "depth of the tree",
                        10_000,
                        n -> scene("", each(n, ",", "{'id': 'e#', 'parent': 'e+'}") + ", {'id': 'e" + n + "'}")),
                archive(
                        "items of a list",
                        50_000,
                        n -> scene(
                                "'types': {'T': {'form': 'value', 'kind': 'list<string>'}},",
                                "{'id': 'e', 'components': {'T': [" + each(n, ",", "'s#'") + "]}}")),
                archive(
                        "types",
                        1000,
                        n -> scene(
                                "'types': {" + types(n) + "},",
                                each(n, ",", "{'id': 'e#', 'components': {'T#': {'a': #}}}"))),
                archive(
                        "types that hold each other",
                        1000,
                        n -> scene(
                                "'types': {"
                                        + each(
                                                n,
                                                ",",
                                                "'T#': {'form': 'struct', 'fields': [{'name': 'a', 'kind': 'T+'}]}")
                                        + "},",
                                each(n, ",", "{'id': 'e#', 'components': {'T#': {}}}"))),
                archive(
                        "constants of an enum",
                        2000,
                        n -> scene(
                                "'types': {'T': {'form': 'enum', 'constants': [" + each(n, ",", "'C#'") + "]}},",
                                each(n, ",", "{'id': 'e#', 'components': {'T': 'C#'}}"))),
                archive(
                        "cases of a sealed type",
                        200,
                        n -> scene(
                                "'types': {" + types(n) + ", 'S': {'form': 'sealed', 'cases': ["
                                        + each(n, ",", "'g.T#'") + "]}},",
                                each(n, ",", "{'id': 'e#', 'components': {'S': {'$type': 'T#', 'a': 1}}}"))),
                archive(
                        "globals",
                        1000,
                        n -> scene(
                                "'globals': {" + each(n, ",", "'G%#': {'a': #}").replace('%', '#') + "},", "")),
                archive(
                        "tiles",
                        200_000,
                        n -> scene(
                                "",
                                "{'id': 'e', 'components': {'TileLayer': {'cells': {"
                                        + each(n / 100, ",", "'0,#': '" + each(100, " ", "#") + "'") + "}}}}")),
                archive(
                        "values that do not fit",
                        800,
                        n -> scene(
                                "'types': {'T': {'form': 'value', 'kind': 'list<int>'}},",
                                "{'id': 'e', 'components': {'T': [" + each(n, ",", "'s#'") + "]}}")),
                archive(
                        "prefab instances",
                        1000,
                        n -> withPrefab(
                                goblin,
                                each(
                                        n,
                                        ",",
                                        "{'id': 'e#', 'prefab': 'p', 'overrides': {'g': {'fields': {'Transform2D': {'x': #}}}}}"))),
                archive(
                        "overrides of one instance",
                        1000,
                        n -> withPrefab(
                                scene("", each(n, ",", "{'id': 'p#', 'components': {'Aim': {'at': null}}}")),
                                "{'id': 'e', 'prefab': 'p', 'overrides': {"
                                        + each(n, ",", "'p#': {'fields': {'Aim': {'at': {'$entity': 'o#'}}}}") + "}}, "
                                        + each(n, ",", "{'id': 'o#'}"))),
                archive(
                        "parts that an instance removes",
                        1000,
                        n -> withPrefab(
                                scene("", each(n, ",", "{'id': 'p#'}")),
                                "{'id': 'e', 'prefab': 'p', 'removed': [" + each(n, ",", "'p#'") + "]}")));
    }

    private static List<Shape> imports() {
        String definitions =
                "{'jsonVersion': '1', 'defs': {'tilesets': [{'uid': 2, 'relPath': 'a.png'}], 'enums': [{'identifier': 'E', 'values': [%s]}]}, 'levels': [%s]}";
        String layer = "{'layerInstances': [{'__gridSize': 8, '__tilesetDefUid': 2, %s}]}";
        return List.of(
                imported(
                        "Tiled: tiles",
                        200_000,
                        n -> MAP + SHEET + "<layer width='100' height='" + n / 100 + "'><data encoding='csv'>"
                                + "1,".repeat(n) + "</data></layer></map>"),
                imported(
                        "Tiled: objects",
                        2000,
                        n -> MAP + "<objectgroup>"
                                + each(
                                        n,
                                        "",
                                        "<object id='+' x='#'><properties><property name='a' value='#'/></properties></object>")
                                + "</objectgroup></map>"),
                imported(
                        "Tiled: classes",
                        500,
                        n -> MAP + "<objectgroup>" + each(n, "", "<object type='C#'/>") + "</objectgroup></map>"),
                imported(
                        "Tiled: layers",
                        500,
                        n -> MAP + SHEET
                                + each(n, "", "<layer width='1' height='1'><data encoding='csv'>1</data></layer>")
                                + "</map>"),
                imported(
                        "LDtk: tiles",
                        10_000,
                        n -> definitions.formatted(
                                "", layer.formatted("'gridTiles': [" + each(n, ",", "{'px': [+0, 0], 't': 1}") + "]"))),
                imported(
                        "LDtk: tiles in one cell",
                        500,
                        n -> definitions.formatted(
                                "", layer.formatted("'gridTiles': [" + each(n, ",", "{'px': [0, 0], 't': #}") + "]"))),
                imported(
                        "LDtk: entities and constants",
                        1000,
                        n -> definitions.formatted(
                                each(n, ",", "{'id': 'C#'}"),
                                layer.formatted("'entityInstances': ["
                                        + each(
                                                n,
                                                ",",
                                                "{'iid': 'e#', '__identifier': 'A', 'px': [0, 0], 'fieldInstances': [{'__identifier': 'f', '__type': 'LocalEnum.E', '__value': 'C#'}]}")
                                        + "]"))),
                imported(
                        "LDtk: levels",
                        1000,
                        n -> definitions.formatted("", each(n, ",", "{'iid': 'l#', 'layerInstances': []}"))));
    }

    private static List<Shape> others() {
        World world = Game.small();
        Consumer<Path> query = file -> QueryText.typesIn(new String(ArchiveFiles.read(file), UTF_8), world.schema());
        return List.of(
                new Shape(
                        "Merge markers: hunks",
                        1000,
                        n -> text(
                                "a.scene.json",
                                scene(
                                        "",
                                        each(
                                                n,
                                                "",
                                                "\n<<<<<<<\n{'id': 'e#', 'name': 'A'},\n=======\n{'id': 'e#', 'name': 'B'},\n>>>>>>>\n"))),
                        file -> GitConflictMarkers.in(ArchiveFiles.read(file), "a")
                                .merge(null, "a", LinkedFiles.of(PrefabFinder.Files.NONE))),
                new Shape("Query: terms", 100, n -> text("query", each(n, " || ", "Health.hp == #")), query),
                new Shape(
                        "Query: length of a string",
                        100_000,
                        n -> text("query", "name ~ '" + "a".repeat(n) + "'"),
                        query),
                new Shape("Schema: types", 2000, n -> text("a.json", "{" + types(n) + "}"), SchemaFiles::read),
                new Shape(
                        "Atlas: regions",
                        5000,
                        n -> text("a.atlas", "a.png\n" + each(n, "\n", "r#\nbounds: #,0,8,8")),
                        Shapes::atlas));
    }

    private static void read(Path file) {
        LevelImporter.read(file).open("file", List.of());
    }

    private static void atlas(Path file) {
        try {
            GdxAtlasFile.parse(ArchiveFiles.read(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static World open(Sample scene) {
        return ArchiveFiles.open(scene.bytes(), null, "scene").world();
    }

    private static Shape archive(String name, int size, IntFunction<String> json) {
        return new Shape(name, size, n -> text("a.scene.json", json.apply(n)), Shapes::read);
    }

    private static Shape imported(String name, int size, IntFunction<String> text) {
        return new Shape(name, size, n -> text("map", text.apply(n)), Shapes::read);
    }

    private static String types(int count) {
        return each(count, ",", "'g.T#': {'form': 'struct', 'fields': [{'name': 'a', 'kind': 'int'}]}");
    }

    private static String withPrefab(String prefab, String entities) {
        return scene("'prefabFiles': {'p': " + Value.of(prefab.replace('\'', '"')) + "},", entities);
    }

    static String scene(String head, String entities) {
        return "{'format': 'espalier.scene', 'version': 1, " + head + " 'entities': [" + entities + "]}";
    }

    static Sample text(String name, String singleQuoted) {
        return Sample.of(name, singleQuoted.replace('\'', '"').getBytes(UTF_8));
    }

    /** Copies of a pattern, in which {@code #} counts from 0 and {@code +} from 1. */
    static String each(int count, String between, String pattern) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.replace("#", Integer.toString(i)).replace("+", Integer.toString(i + 1)))
                .collect(Collectors.joining(between));
    }
}
