package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.testing.Audit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.event.ActionEvent;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

class LevelLinksWindowTest extends LevelWindowTest {
    private static final String TYPES = """
        "Door": {"form": "struct", "fields": [{"name": "to", "kind": "entity"}]}""";
    private static final String CHESTS = TYPES + """
        , "Chest": {"form": "struct", "fields": [{"name": "gold", "kind": "int"}, {"name": "art", "kind": "string", "assetPath": true}]}""";

    private Path hall;
    private Path cave;
    private Path tower;

    @BeforeEach
    void writeProject() throws IOException {
        folder = folder.toRealPath();
        write("espalier.json", "{\"assets\": \".\"}");
        Files.createDirectories(folder.resolve("deep"));
        hall = level("hall.scene.json", TYPES, """
            {"id": "out", "name": "Out", "components": {"Door": {}, "Transform2D": {}, "Shape": {"width": 32, "height": 32}}}""");
        cave = level("deep/cave.scene.json", CHESTS, """
            {"id": "c1", "name": "Box", "components": {"Chest": {"gold": 5}}},
            {"id": "arch", "name": "Arch"},
            {"id": "in", "name": "In", "parent": "arch", "components": {"Door": {}, "Transform2D": {}, "Shape": {"width": 32, "height": 32}}}""");
        tower = level("tower.scene.json", CHESTS, """
            {"id": "c2", "name": "Big box", "components": {"Chest": {"gold": 9}}},
            {"id": "top", "name": "Top", "components": {"Door": {"to": {"$link": "deep/cave.scene.json#in"}}}}""");
        open(hall);
    }

    private Path level(String name, String types, String entities) throws IOException {
        return write(
                name,
                "{\"format\": \"espalier.scene\", \"version\": 1, \"types\": {" + types + "}, \"entities\": ["
                        + entities + "]}");
    }

    private Value read(String entity, String path) {
        ClientSession session = session();
        return FieldPath.parse(path)
                .get(Fx.await(() -> session.call(new WorldGet(entity))).components());
    }

    private void inFront(Path file, String selected) {
        Fx.until(() -> stage.getTitle().startsWith(file.getFileName().toString()));
        String entity = handle(selected);
        ClientSession session = session();
        Fx.until(() -> session.selection().get().equals(List.of(entity)));
    }

    private void type(String box, String text) {
        TextField field = (TextField) named(box);
        Fx.run(() -> {
            field.setText(text);
            field.fireEvent(new ActionEvent());
        });
    }

    private static void holds(Path file, String... texts) {
        Fx.patiently().untilAsserted(() -> assertThat(file).content().contains(texts));
    }

    @Test
    void aLinkIsPickedDrawnFollowedFoundAndKept() throws IOException {
        select("/Out");
        fire("Door to");
        Fx.present(() -> lookup("in cave").tryQuery());
        push(KeyCode.ENTER);
        seen("cave › In");
        assertThat(LinkTarget.of(read("/Out", "Door.to"))).hasToString("deep/cave.scene.json#in");
        screenshot(named("Viewport"), "level-link");

        fire("Go to Door to");
        inFront(cave, "/Arch/In");
        command("Find Usages");
        seen("Usages of In: 2 matches in 2 levels");
        named("Top in tower");
        rename("/Arch/In", "Mouth");
        click(named("Out in hall"));
        inFront(hall, "/Out");
        seen("cave › Mouth");

        open(cave);
        select("/Arch");
        command("Cut");
        Fx.patiently().until(() -> entities() == 1);
        open(hall);
        seen("Leads nowhere: cave › in");
        EditorDocument tab = front();
        Fx.until(() -> tab.findings().stream()
                .anyMatch(it -> it.message().equals("Door.to leads nowhere: cave has no such entity")));
        command("Paste");
        holds(tower, "\"hall.scene.json#in\"");
        assertThat(read("/Out", "Door.to")).isEqualTo(new Value.Ref(handle("/Arch/Mouth")));

        select("/Arch");
        command("Prefab > Make Prefab…");
        Fx.present(() -> lookup("Make prefab").tryQuery());
        push(KeyCode.ENTER);
        holds(tower, "\"hall.scene.json#arch/in\"");
    }

    @Test
    void aLinkIsPickedInAnotherTabAndFollowsItsFile() throws IOException {
        open(cave);
        open(hall);
        select("/Out");
        fire("Pick Door to in the viewport");
        open(cave);
        String door = handle("/Arch/In");
        ClientSession other = session();
        Fx.run(() -> other.picking().give(door));
        seen("cave › In");

        EditorDocument tab = front();
        Fx.await(() -> services.library.in(tab, null).move(cave, "mine.scene.json"));
        seen("mine › In");
        holds(tower, "\"mine.scene.json#in\"");
        assertThat(LinkTarget.of(read("/Out", "Door.to"))).hasToString("mine.scene.json#in");

        // The view is framed on the door, whose tag is the first thing to click on the way down to it.
        Node view = named("Viewport");
        Point2D middle = Fx.get(() -> point(view).query());
        int[] above = {0};
        Fx.patiently().until(() -> {
            above[0] = Math.floorMod(above[0] - 6, 150);
            jump(middle.subtract(0, above[0]));
            return Fx.get(() -> view.getCursor() == Cursor.HAND);
        });
        clickOn(MouseButton.PRIMARY);
        inFront(folder.resolve("mine.scene.json"), "/Arch/In");
    }

    @Test
    void everyChestIsFoundAndEditedInOneStep() throws IOException {
        String before = Files.readString(tower);
        open(cave);
        open(hall);
        type("Search entities by name or handle", "box");
        click(labelled("Search all levels"));
        seen("2 matches in 2 levels");

        command("Show > Query");
        type("Query", "!Chest");
        fire("Run this query in all levels");
        seen("4 matches in 3 levels");
        type("Query", "Chest.gold > 1");
        fire("Run this query in all levels");
        seen("gold: 9");
        type("Edit for all matches in all levels", "Chest.art = lid.png");
        told("Edited 2 entities in 2 levels");
        holds(tower, "\"art\": \"lid.png\"");
        seen("art: \"../lid.png\"");
        screenshot(named("Matches in all levels"), "all-levels");
        assertThat(Fx.get(() -> Audit.of(stage))).isEmpty();

        command("Undo");
        told("Undid Chest.art = lid.png in all levels");
        assertThat(tower).hasContent(before);
        open(cave);
        assertThat(read("/Box", "Chest.art")).isEqualTo(Value.of(""));

        Path map = write("crypt.tmx", """
    <map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" nextlayerid="2" nextobjectid="2">
     <objectgroup id="1" name="Things">
      <object id="1" name="Urn" type="Chest" x="0" y="0" width="16" height="16">
       <properties>
        <property name="gold" type="int" value="3"/>
       </properties>
      </object>
     </objectgroup>
    </map>
    """);
        String mapBefore = Files.readString(map);
        command("Find in All Levels");
        named("Urn in crypt");
        type("Edit for all matches in all levels", "Chest.gold = 70");
        told("Edited 3 entities in 3 levels");
        assertThat(map).hasContent(mapBefore.replace("value=\"3\"", "value=\"70\""));
        command("Undo");
        told("Undid Chest.gold = 70");
        assertThat(map).hasContent(mapBefore);
        Files.delete(map);

        write("torn.scene.json", "{\"format\": ");
        command("Find in All Levels");
        seen("Not searched: torn.scene.json");
        seen("2 matches in 2 levels");
        type("Edit for all matches in all levels", "delete");
        seen("Nothing was changed. torn.scene.json");
        assertThat(tower).hasContent(before);
        assertThat(entities()).isEqualTo(3);
    }

    @Test
    void aRowsEyeAndLockSwitchItsEntityAndSelectNothing() {
        ClientSession session = session();
        long door = HandleBits.parse(handle("/Out"));
        seen(node -> node instanceof FontIcon icon
                && icon.getStyleClass().contains("entity-icon")
                && icon.getIconCode() == Feather.SQUARE);
        click(named("Hide Out"));
        click(named("Lock Out"));
        named("Unlock Out");
        assertThat(Fx.get(() -> session.hiddenAndLocked().hidden())).containsExactly(door);
        assertThat(Fx.get(() -> session.hiddenAndLocked().locked())).containsExactly(door);
        click(named("Show Out"));
        Fx.until(() -> session.hiddenAndLocked().hidden().isEmpty());
        assertThat(Fx.get(() -> session.selection().get())).isEmpty();
    }
}
