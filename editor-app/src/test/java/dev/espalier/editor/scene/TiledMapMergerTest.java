package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import dev.espalier.editor.scene.tiled.TiledMapMerger;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** None of the tilesets exists, as when git merges a branch that adds one. */
class TiledMapMergerTest {
    private static final String XML = """
            <?xml version="1.0" encoding="UTF-8"?>
            <map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8" infinite="0" nextlayerid="4" nextobjectid="3">
             <tileset firstgid="1" source="a.tsx"/>
             <layer id="1" name="Floor" width="3" height="2">
              <data encoding="csv">
            1,1,1,
            2,2,2
            </data>
             </layer>
             <objectgroup id="2" name="Things">
              <object id="1" name="Door" x="0" y="0"/>
              <object id="2" name="Key" x="8" y="8" future="old"/>
             </objectgroup>
             <objectgroup id="3" name="Spare"/>
            </map>
            """;
    private static final String JSON = """
            {
              "height": 1,
              "layers": [
                {"data": [1, 1, 1], "height": 1, "id": 1, "name": "Floor", "type": "tilelayer", "width": 3, "x": 0, "y": 0},
                {"id": 2, "name": "Things", "type": "objectgroup", "objects": [
                  {"id": 1, "name": "Door", "x": 0, "y": 0}
                ]}
              ],
              "nextlayerid": 3,
              "nextobjectid": 2,
              "tilesets": [{"firstgid": 1, "source": "a.tsj"}],
              "type": "map",
              "width": 3
            }
            """;

    private static String edited(String text, String... replacements) {
        String result = text;
        for (int i = 0; i < replacements.length; i += 2) {
            assertThat(result).contains(replacements[i].replace('\'', '"'));
            result = result.replace(replacements[i].replace('\'', '"'), replacements[i + 1].replace('\'', '"'));
        }
        return result;
    }

    private static TiledMapMerger.Result merge(String base, String ours, String theirs) {
        return TiledMapMerger.merge(Path.of("map"), bytes(base), bytes(ours), bytes(theirs));
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static String clean(String base, String ours, String theirs) {
        TiledMapMerger.Result merged = merge(base, ours, theirs);
        assertThat(merged.conflicts()).isEmpty();
        return new String(merged.withOurs(), StandardCharsets.UTF_8);
    }

    @Test
    void cellsOfOneRowAndAttributesOfOneObjectMergeWithWhatIsNotUnderstood() {
        String[] mine = {"1,1,1", "3,1,1", "x='8'", "x='9'"};
        String[] yours = {"1,1,\n", "1,4,\n", "'old'", "'new'", " <tileset", " <plugin on='1'/>\n <tileset"};

        assertThat(clean(XML, edited(XML, mine), edited(XML, yours))).isEqualTo(edited(edited(XML, mine), yours));
        assertThat(clean(XML, edited(XML, yours), edited(XML, mine))).isEqualTo(edited(edited(XML, mine), yours));
    }

    @Test
    void twoNewObjectsWithOneIdBothSurviveAndReferencesFollow() {
        String end = " </objectgroup>";
        String rat = "  <object id='3' name='Rat'/>\n";
        String bat = "  <object id='3' name='Bat'/>\n";
        String door =
                "y='0'>\n   <properties>\n    <property name='guard' type='object' value='%d'/>\n   </properties>\n  </object>";
        String ours = edited(XML, end, rat + end, "objectid='3'", "objectid='4'");
        String theirs = edited(XML, end, bat + end, "objectid='3'", "objectid='4'", "y='0'/>", door.formatted(3));

        assertThat(clean(XML, ours, theirs))
                .isEqualTo(edited(
                        XML,
                        end,
                        rat + bat.replace('3', '4') + end,
                        "objectid='3'",
                        "objectid='5'",
                        "y='0'/>",
                        door.formatted(4)));
        assertThat(clean(XML, ours, ours)).isEqualTo(ours);
    }

    @Test
    void twoNewTilesetsGetRangesOfTheirOwnAndTheirTilesKeepTheirFlips() {
        String layer = " <layer";
        String ours = edited(XML, layer, " <tileset firstgid='11' source='b.tsx'/>\n" + layer, "1,1,1", "13,1,1");
        String theirs =
                edited(XML, layer, " <tileset firstgid='11' source='c.tsx'/>\n" + layer, "2,2,2", "2,2,2147483659");

        assertThat(clean(XML, ours, theirs))
                .isEqualTo(edited(
                        ours, layer, " <tileset firstgid='14' source='c.tsx'/>\n" + layer, "2,2,2", "2,2,2147483662"));
    }

    @Test
    void aMovedObjectTakesTheOtherSidesEditAlong() {
        String door = "  <object id='1' name='Door' x='0' y='0'/>\n";
        String moved = edited(XML, door, "", "'Spare'/>", "'Spare'>\n" + door + " </objectgroup>");

        assertThat(clean(XML, edited(XML, "Door", "Gate"), moved)).isEqualTo(edited(moved, "Door", "Gate"));
    }

    @Test
    void aConflictLeavesTwoMapsThatDifferOnlyThere() {
        String key = "  <object id='2' name='Key' x='8' y='8' future='old'/>\n";
        TiledMapMerger.Result merged = merge(
                XML,
                edited(XML, "1,1,1", "3,3,1", key, ""),
                edited(XML, "1,1,1", "4,1,4", "Key", "Gem", "Door", "Gate"));

        assertThat(merged.conflicts())
                .hasSize(2)
                .anyMatch(it -> it.contains("1 cell that both sides painted, from 0,0"));
        assertThat(merged.withOurs()).asString().isEqualTo(edited(XML, "1,1,1", "3,3,4", key, "", "Door", "Gate"));
        assertThat(merged.withTheirs())
                .asString()
                .isEqualTo(edited(XML, "1,1,1", "4,3,4", "Key", "Gem", "Door", "Gate"));
    }

    @Test
    void aResizeMergesUnlessItMovedTheContent() {
        String wider = edited(XML, "width='3'", "width='4'", "1,1,1,", "1,1,1,0,", "2,2,2\n", "2,2,2,0\n");
        String shifted = edited(XML, "width='3'", "width='4'", "1,1,1,", "0,1,1,1,", "2,2,2\n", "0,2,2,2\n");
        String painted = edited(XML, "1,1,1", "1,3,1");

        assertThat(clean(XML, painted, wider)).isEqualTo(edited(wider, "1,1,1", "1,3,1"));
        assertThatThrownBy(() -> merge(XML, painted, shifted)).hasMessageContaining("resized");
    }

    @Test
    void jsonMergesAlike() {
        String door = "'y': 0}\n    ]";
        String ours = edited(
                JSON,
                "[1, 1, 1]",
                "[2, 1, 1]",
                door,
                "'y': 0},\n      {'id': 2, 'name': 'Rat'}\n    ]",
                "objectid': 2",
                "objectid': 3");
        String theirs = edited(ours, "[2, 1, 1]", "[1, 1, 3]", "Rat", "Bat", "Door", "Gate");

        assertThat(clean(JSON, ours, theirs))
                .isEqualToIgnoringWhitespace(edited(
                        ours,
                        "[2, 1, 1]",
                        "[2, 1, 3]",
                        "'Rat'}",
                        "'Rat'}, {'id': 3, 'name': 'Bat'}",
                        "Door",
                        "Gate",
                        "objectid': 3",
                        "objectid': 4"));
    }

    @Test
    void aMemberOfAJsonClassFollowsItsObjectIfTheProjectSaysThatItIsAReference(@TempDir Path folder)
            throws IOException {
        String door = "'y': 0}\n    ]";
        String ours = edited(JSON, door, "'y': 0},\n      {'id': 2, 'name': 'Rat'}\n    ]");
        String link = "'name': 'Door', 'properties': [{'name': 'lock', 'type': 'class', 'propertytype': 'Lock',"
                + " 'value': {'pins': 2, 'wire': {'to': 2}}}],";
        String theirs = edited(ours, "Rat", "Bat", "'name': 'Door',", link);
        Path map = folder.resolve("map.tmj");

        TiledMapMerger.Result unsure = TiledMapMerger.merge(map, bytes(JSON), bytes(ours), bytes(theirs));
        assertThat(unsure.conflicts()).hasSize(2).allMatch(it -> it.contains("may refer to their new object"));
        assertThat(unsure.withOurs()).asString().contains("{\"to\": 2}");
        assertThat(unsure.withTheirs()).asString().contains("{\"to\": 3}");

        Files.writeString(folder.resolve("game.tiled-project"), """
                {"propertyTypes": [{"name": "Wire", "type": "class", "members": [{"name": "to", "type": "object"}]},
                  {"name": "Lock", "type": "class", "members": [{"name": "pins", "type": "int"},
                    {"name": "wire", "type": "class", "propertyType": "Wire"}]}]}""");
        TiledMapMerger.Result merged = TiledMapMerger.merge(map, bytes(JSON), bytes(ours), bytes(theirs));
        assertThat(merged.conflicts()).isEmpty();
        assertThat(merged.withOurs()).asString().contains("{\"pins\": 2, \"wire\": {\"to\": 3}}");
    }

    @Test
    void aNewReferenceToWhatTheOtherSideDeletedIsAConflict() {
        String linked = edited(
                XML,
                "'Spare'/>",
                "'Spare'><properties><property name='key' type='object' value='2'/></properties></objectgroup>");
        for (String gone : List.of("  <object id=\"2\".*\n", "(?s) <objectgroup id=\"2\".*?</objectgroup>\n")) {
            String deleted = XML.replaceFirst(gone, "");
            TiledMapMerger.Result merged = merge(XML, deleted, linked);

            assertThat(merged.conflicts()).singleElement().asString().contains("key now refers to object 2");
            assertThat(merged.withOurs()).asString().doesNotContain("Key");
            assertThat(merged.withTheirs()).asString().contains("Key");
            assertThat(merge(XML, linked, deleted).conflicts()).hasSize(1);
            assertThat(merge(linked, linked, linked.replaceFirst(gone, "")).conflicts())
                    .isEmpty();
        }
    }

    @Test
    void aNewObjectIsOneDifferenceThoughItShiftsTheDrawingOrder(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.tsx"), "<tileset name='a' tilewidth='8' tileheight='8'/>");
        Path older = Files.writeString(folder.resolve("map.old.tmx"), XML);
        Path newer = Files.writeString(
                folder.resolve("map.tmx"), edited(XML, "'Things'>", "'Things'><object id='3' name='Rat' y='-9'/>"));

        assertThat(MergeSceneFiles.compare(older, newer))
                .map(Object::toString)
                .containsExactly("/map/Things/Rat added");
    }
}
