package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.junit.jupiter.api.Test;

class EntityPaletteTest extends EditorWindowTest {
    private void press(String name) {
        ButtonBase button = (ButtonBase) named(name);
        Fx.run(button::fire);
    }

    /** Clicks at a share of the viewport's width, halfway down. The view is framed on the two levels. */
    private void click(double across) {
        Node view = seen(node -> node.getStyleClass().contains("viewport-surface"));
        Fx.run(() -> {
            Point2D at = view.localToScene(
                    view.getLayoutBounds().getWidth() * across,
                    view.getLayoutBounds().getHeight() * 0.52);
            for (var type : List.of(MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_RELEASED)) {
                view.fireEvent(new MouseEvent(
                        type,
                        at.getX(),
                        at.getY(),
                        0,
                        0,
                        MouseButton.PRIMARY,
                        1,
                        false,
                        false,
                        false,
                        false,
                        true,
                        false,
                        false,
                        false,
                        false,
                        false,
                        null));
            }
        });
    }

    private List<EntityDetail> all(String type) {
        ClientSession session = session();
        return Fx.await(() -> session.call(new WorldQuery("", 0, 100, null))
                        .thenCompose(page -> session.details(
                                page.rows().stream().map(QueryRow::entity).toList())))
                .stream()
                .filter(it -> it.components().has(type))
                .toList();
    }

    private static String levelOf(EntityDetail entity) {
        return entity.path().get(entity.path().size() - 3).name();
    }

    @Test
    void anImportedEntityIsPlacedAgainAndAgainGivenAPatrolAndBecomesAPrefab() throws IOException {
        write("espalier.json", "{}");
        Path map = folder.resolve("cave.ldtk");
        Files.copy(getClass().getResourceAsStream("/dev/espalier/editor/definitions/cave.ldtk"), map);
        prompts.files.add(map);
        command("Open…");
        Fx.until(() -> stage.getTitle().startsWith("cave"));
        command("Show > Viewport");
        command("Show > Palette");

        press("Place Start");
        click(0.35);
        click(0.4);
        click(0.65);
        press("Place Mob");
        Fx.patiently().until(() -> all("Start").size() == 2);
        click(0.3);
        click(0.7);
        Fx.patiently().until(() -> all("Mob").size() == 2);
        assertThat(all("Start")).map(EntityPaletteTest::levelOf).containsExactly("West", "East");
        assertThat(all("Mob")).map(EntityPaletteTest::levelOf).containsExactly("West", "East");
        Value.Struct mob = all("Mob").get(1).components();
        assertThat(FieldPath.parse("Mob.life").get(mob).asInt()).isEqualTo(3);
        assertThat(FieldPath.parse("Transform2D.x").get(mob).asDouble() % 16).isEqualTo(8);

        String second = all("Mob").get(1).entity();
        ClientSession session = session();
        Fx.until(() -> session.selection().contains(second));
        ToggleButton chosen = (ToggleButton) named("Place Mob");
        command("Show > Inspector");
        press("Draw Mob patrol in the viewport");
        Fx.until(() -> !chosen.isSelected());
        click(0.7);
        click(0.6);
        Value cell = Value.of((long) (FieldPath.parse("Transform2D.x").get(mob).asDouble() / 16));
        Fx.patiently()
                .untilAsserted(() -> assertThat(FieldPath.parse("Mob.patrol")
                                .get(all("Mob").get(1).components())
                                .asList())
                        .hasSize(2)
                        .first()
                        .returns(cell, point -> point.asStruct().get("cx")));

        prompts.files.add(folder.resolve("cave.scene.json"));
        command("Save As…");
        told("Added 4 types and 2 prefabs");
        told("types changed");
        command("Show > Palette");
        seen(node -> node.getStyleClass().contains("heading")
                && ((Labeled) node).getText().equals("Prefabs"));
        press("Place Mob");
        click(0.45);
        Fx.patiently()
                .untilAsserted(() ->
                        assertThat(all("PrefabInstance")).as(notices.toString()).hasSize(1));
        assertThat(all("Mob")).hasSize(3);
    }

    @Test
    void aPlacedTemplateAndClassAreSavedIntoTheMapAsTiledWritesThem() throws IOException {
        write("espalier.json", "{}");
        write("objecttypes.xml", """
            <objecttypes>
             <objecttype name="Trap" color="#ff8800"><property name="damage" type="int" default="4"/></objecttype>
            </objecttypes>""");
        write("pit.tx", """
            <template><object name="Pit" type="Trap" width="48" height="8">
             <properties><property name="damage" type="int" value="9"/></properties>
            </object></template>""");
        Path map = write("map.tmx", """
            <map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16" nextobjectid="2">
             <objectgroup id="1" name="Things">
              <object id="1" type="Door" x="5" y="5" width="10" height="20"/>
             </objectgroup>
            </map>
            """);
        open(map);
        command("Show > Palette");
        Fx.run(((ButtonBase) seen("Add to project"))::fire);
        told("Added 2 types and 3 prefabs");
        told("types changed");

        press("Place pit");
        click(0.4);
        press("Place Trap");
        click(0.6);
        Fx.patiently().until(() -> all("Trap").size() == 2);
        command("Save");

        Fx.patiently()
                .untilAsserted(() -> assertThat(map)
                        .content()
                        .containsPattern("<object id=\"2\" template=\"pit.tx\" x=\"[-\\d.]+\" y=\"[-\\d.]+\"/>")
                        .containsPattern(
                                "<object id=\"3\" name=\"Trap\" type=\"Trap\" [^>]* width=\"16\" height=\"16\""));
    }
}
