package dev.espalier.editor.panels.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Bag;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Brain;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Frozen;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Health;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Look;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Plain;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Position;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Secret;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.inspector.Inspector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Slider;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.MouseButton;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

class InspectorPanelTest extends InspectorFixture {
    private EditorPanel panel;

    private Entity inspectNew(Object... components) {
        Entity entity = world.create(components);
        openAsFile();
        inspect(entity);
        return entity;
    }

    private void inspect(Entity... entities) {
        panel = showPanel(320, 760, () -> new InspectorPanel(session, new NoPrefabFiles()));
        select(entities);
        named("Add component");
    }

    @Test
    void theFieldsStayWhereTheyAreWhenThePanelGetsLower() {
        inspectNew(new Health());
        ScrollPane scroll = (ScrollPane) named("Components");
        Fx.run(() -> {
            scroll.setManaged(false);
            scroll.resize(300, 80);
            scroll.layout();
            scroll.setVvalue(0.5);
            scroll.layout();
            double top = scroll.getContent().localToScene(0, 0).getY();

            scroll.resize(300, 40);
            scroll.layout();
            scroll.layout();
            assertThat(top).isLessThan(scroll.localToScene(0, 0).getY());
            assertThat(scroll.getContent().localToScene(0, 0).getY()).isCloseTo(top, within(1.0));
        });
    }

    private static Stream<Node> visibleIn(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        Stream<Node> inside =
                node instanceof Parent parent ? parent.getChildrenUnmodifiable().stream() : Stream.empty();
        return Stream.concat(Stream.of(node), inside.flatMap(InspectorPanelTest::visibleIn));
    }

    private static Stream<Node> onScreen() {
        return Window.getWindows().stream()
                .flatMap(window -> visibleIn(window.getScene().getRoot()));
    }

    private static Stream<Node> allNamed(String name) {
        return onScreen()
                .filter(node -> name.equals(node.getAccessibleText())
                        && node.getLayoutBounds().getWidth() > 0);
    }

    private Node named(String name) {
        return Fx.present(() -> {
            panel.node().getScene().getRoot().applyCss();
            panel.node().getScene().getRoot().layout();
            return allNamed(name).findFirst();
        });
    }

    private TextInputControl box(String name) {
        return (TextInputControl) named(name);
    }

    private void awaitWords(String words) {
        Fx.eventually(() -> assertThat(onScreen()
                        .filter(Labeled.class::isInstance)
                        .map(node -> String.valueOf(((Labeled) node).getText())))
                .anyMatch(text -> text.contains(words)));
    }

    private void pickBySearch(String search, String text) {
        targetWindow(named(search));
        write(text).type(KeyCode.ENTER);
        Fx.until(() -> allNamed(search).findAny().isEmpty());
        targetWindow(panel.node());
    }

    @Test
    void everyKindFitsThePanelAndEveryControlHasAName() {
        inspectNew(
                new Plain(),
                new Look(),
                new Brain(),
                new Bag(),
                new Health(),
                new Position(),
                new Secret(),
                new Frozen());
        named("Position x");
        Fx.run(() -> {
            List<Node> controls = visibleIn(panel.node())
                    .filter(node ->
                            node instanceof ButtonBase || node instanceof TextInputControl || node instanceof Slider)
                    .toList();
            assertThat(controls).hasSizeGreaterThan(100).allSatisfy(node -> {
                assertThat(node.getAccessibleText()).as("%s", node).isNotBlank();
                assertThat(node.localToScene(node.getLayoutBounds()).getMaxX())
                        .as(node.getAccessibleText())
                        .isLessThanOrEqualTo(320);
                assertThat(((Control) node).getWidth())
                        .as(node.getAccessibleText())
                        .isGreaterThanOrEqualTo(14);
            });
        });
    }

    @Test
    void aSliderMoveIsOneStepAndEscapeCancelsADrag() {
        Entity hero = inspectNew(Health.of(50));
        moveTo(named("Health hp slider"))
                .press(MouseButton.PRIMARY)
                .moveBy(-15, 0)
                .moveBy(-150, 0);
        release(MouseButton.PRIMARY);
        awaitStored(hero, "Health.hp", "0");
        awaitSteps("Set Health hp");
        undo();
        TextInputControl hp = box("Health hp");
        Fx.until(() -> hp.getText().equals("50"));

        moveTo(named("Health hp label")).press(MouseButton.PRIMARY).moveBy(40, 0);
        awaitStored(hero, "Health.hp", "70");
        type(KeyCode.ESCAPE).moveBy(20, 0).release(MouseButton.PRIMARY);
        awaitStored(hero, "Health.hp", "50");
        assertThat(Fx.get(() -> session.history().state().getValue().done())).isZero();
    }

    @Test
    void draggingALabelMovesEachEntityFromItsOwnValueAndShiftIsFine() {
        Entity a = world.create(Health.of(10));
        Entity b = world.create(Health.of(20));
        openAsFile();
        inspect(a, b);
        moveTo(named("Health hp label"))
                .press(KeyCode.SHIFT)
                .press(MouseButton.PRIMARY)
                .moveBy(100, 0);
        release(MouseButton.PRIMARY).release(KeyCode.SHIFT);
        awaitStored(a, "Health.hp", "15");
        awaitStored(b, "Health.hp", "25");
        awaitSteps("Set Health hp on 2 entities");
    }

    @Test
    void arrowKeysStepAndUndoReachesTheWindowFromABoxWithNoTyping() {
        Entity entity = inspectNew(new Position());
        Fx.run(() -> panel.node()
                .getScene()
                .getAccelerators()
                .put(KeyCombination.keyCombination("Shortcut+Z"), session.history()::undo));
        clickOn(named("Position x")).type(KeyCode.UP, 3);
        awaitStored(entity, "Position.x", "0.3");
        awaitSteps("Set Position x", "Set Position x", "Set Position x");
        push(KeyCode.SHORTCUT, KeyCode.Z);
        awaitStored(entity, "Position.x", "0.2");
    }

    @Test
    void typingSurvivesAValueThatChangesEveryFrame() {
        Position position = new Position();
        Entity entity = world.create(position);
        runGame(Inspector.Options.defaults(), () -> {
            position.x += 0.001f;
            position.y++;
        });
        inspect(entity);
        TextInputControl x = box("Position x");
        TextInputControl y = box("Position y");
        clickOn(x).write("-900").type(KeyCode.LEFT);
        for (int push = 0; push < 3; push++) {
            String seen = Fx.get(y::getText);
            Fx.until(() -> !y.getText().equals(seen));
        }
        Fx.run(() -> {
            assertThat(x.getText()).isEqualTo("-900");
            assertThat(x.getCaretPosition()).isEqualTo(3);
            assertThat(x.isFocused()).isTrue();
            assertThat(panel.node().lookupAll(".flash")).anyMatch(mark -> mark.getOpacity() > 0);
        });
        type(KeyCode.ENTER);
        Fx.until(() -> x.getText().startsWith("-899."));
        write("5").type(KeyCode.ESCAPE);
        Fx.until(() -> x.getText().startsWith("-8"));

        clickOn(y).clickOn(x);
        assertThat(named("Position x")).isSameAs(x);
        awaitSteps("Set Position x");
    }

    @Test
    void aReadOnlyWorldCanBeBrowsedButNotEdited() {
        Entity entity = world.create(new Health(), new Bag(), new Brain());
        runGame(Inspector.Options.defaults().readOnly(), () -> {});
        inspect(entity);
        for (String name : List.of(
                "Entity name",
                "Health hp",
                "Health hp slider",
                "Health heal",
                "Remove Health",
                "Add to Bag slots",
                "Remove Bag slots[0]",
                "Brain target",
                "Create Brain held",
                "Add component")) {
            assertThat(Fx.get(named(name)::isDisabled)).as(name).isTrue();
        }
        clickOn(named("Bag section"));
        Fx.until(() -> allNamed("Bag slots[0]").findAny().isEmpty());
    }

    @Test
    void aWrongEntryIsExplainedBesideItsFieldAndLeavingAFieldCommits() {
        Entity hero = inspectNew(new Health());
        clickOn(named("Health hp")).write("250").type(KeyCode.ENTER);
        awaitWords("250 is out of range; it must be from 0 to 100");
        write("25").type(KeyCode.TAB);
        awaitStored(hero, "Health.hp", "25");
        assertThat(Fx.get(box("Health max")::isFocused)).isTrue();

        clickOn(named("Health heal amount")).write("5").clickOn(named("Health heal"));
        awaitWords("Result: 30");
        undo();
        awaitStored(hero, "Health.hp", "25");
    }

    @Test
    void anEntityIsPickedByNameFollowedAndShownAsDead() {
        Entity boss = world.spawn(new Health()).rename("The \"Boss\"").entity();
        Entity level = world.spawn().rename("Level").entity();
        Entity hero = world.spawn(new Brain()).under(level).entity();
        openAsFile();
        inspect(hero);
        clickOn(named("Brain target"));
        pickBySearch("Brain target search", "\"bo");
        awaitWords("The \"Boss\"");
        clickOn(named("Go to Brain target"));
        Fx.until(() -> session.selection().get().equals(handles(boss)));

        select(hero);
        apply(Edit.destroy(boss.toString()));
        awaitWords("Dead: " + boss);
        clickOn(named("Clear Brain target"));
        awaitStored(hero, "Brain.target", "null");
        clickOn(named("Go to Level"));
        awaitWords("This entity has no components");
    }

    @Test
    void longAncestorsShareTheWidthAndTheFarOnesAreElided() {
        Entity entity = world.spawn().rename("Top").entity();
        for (int depth = 0; depth < 5; depth++) {
            entity = world.spawn()
                    .rename("A_very long name at depth " + depth)
                    .under(entity)
                    .entity();
        }
        openAsFile();
        inspect(entity);
        Node last = named("Go to A_very long name at depth 4");
        Fx.eventually(() -> assertThat(last.getBoundsInParent().getMaxX())
                .isBetween(200.0, last.getParent().getLayoutBounds().getWidth()));
        assertThat(Fx.get(() -> allNamed("Go to Top").count())).isZero();
        clickOn("…");
        named("Go to Top");
    }

    @Test
    void aColourShowsInTheWorldWhileItIsDraggedAndIsOneStep() {
        Entity entity = inspectNew(new Look());
        clickOn(named("Look outline picker"));
        moveTo(named("Look outline shade")).press(MouseButton.PRIMARY).moveBy(0, 70);
        awaitStored(entity, "Look.outline", "\"#000000\"");
        moveBy(105, -140).release(MouseButton.PRIMARY);
        awaitStored(entity, "Look.outline", "\"#ff8800\"");
        moveTo(named("Look outline hue")).press(MouseButton.PRIMARY).moveBy(-105, 0);
        release(MouseButton.PRIMARY);
        awaitStored(entity, "Look.outline", "\"#ff0000\"");
        awaitSteps("Set Look outline");
    }

    @Test
    void theHeaderRenamesAndCopiesTheHandle() {
        Entity hero = inspectNew(new Health());
        clickOn(named("Entity name")).write("Zoe").type(KeyCode.ENTER);
        awaitSteps("Rename");
        assertThat(Fx.await(() -> session.call(new WorldGet("/Zoe"))).entity()).isEqualTo(hero.toString());
        clickOn(named("Copy handle"));
        assertThat(Fx.get(TextClipboard::text)).isEqualTo(hero.toString());
    }

    @Test
    void componentsAreAddedFromTheKeyboardAndFoldsAreRememberedByType() {
        Entity other = world.create(new Health());
        Entity entity = inspectNew(new Position());
        Fx.run(() -> panel.commands().get(0).action().run());
        pickBySearch("Component type search", "hea");
        awaitStored(entity, "Health.hp", "100");
        clickOn(named("Health section")).clickOn(named("Remove Position"));
        awaitStored(entity, "Position", "absent");

        select(other);
        Fx.until(() -> allNamed("Copy handle")
                .anyMatch(node -> ((Button) node).getText().equals(other.toString())));
        assertThat(Fx.get(() -> allNamed("Health hp").toList())).isEmpty();

        clickOn(named("Add component"));
        pickBySearch("Component type search", "Loot");
        clickOn(named("Add to Loot"));
        pickBySearch("Loot new field search", "gold");
        awaitStored(other, "Loot.gold", "0");
    }

    @Test
    void aNewRelationIsScrolledIntoSight() {
        Entity target = world.create();
        inspectNew(new Health(), new Position(), new Look(), new Bag(), new Brain());
        ScrollPane scroll = (ScrollPane) named("Components");
        Fx.run(() -> panel.commands().stream()
                .filter(command -> command.title().equals("Add Relation…"))
                .forEach(command -> command.action().run()));
        pickBySearch("Relation search", "Opens");
        pickBySearch("Relation target search", target.toString());
        Node link = named("Go to " + target);
        Fx.eventually(() -> {
            assertThat(scroll.getContent().getLayoutBounds().getHeight()).isGreaterThan(scroll.getHeight());
            assertThat(link.localToScene(link.getLayoutBounds()).getMaxY())
                    .isLessThanOrEqualTo(
                            scroll.localToScene(scroll.getLayoutBounds()).getMaxY());
        });
    }

    @Test
    void choicesFlagsAndPastedLinesReachTheWorld() {
        Entity entity = inspectNew(new Plain());
        clickOn(named("Plain flag")).clickOn(named("Plain mood"));
        awaitWords("VERY_ANGRY");
        clickOn("VERY_ANGRY");
        awaitStored(entity, "Plain.mood", "\"VERY_ANGRY\"");
        awaitStored(entity, "Plain.flag", "true");

        Fx.run(() -> TextClipboard.copy("one\ntwo"));
        clickOn(named("Plain text")).push(KeyCode.SHORTCUT, KeyCode.V);
        assertThat(named("Plain text")).isInstanceOf(TextArea.class);
        write("!").type(KeyCode.TAB);
        awaitStored(entity, "Plain.text", "\"one\\ntwo!\"");
        clickOn(named("Plain text menu"));
        awaitWords("Set to Null");
        clickOn("Set to Null");
        TextInputControl text = box("Plain text");
        Fx.until(() -> text.getPromptText().equals("null"));
    }

    static final class Satchel {
        final List<String> kept = new ArrayList<>();
        List<String> loose = new ArrayList<>();
    }

    @Test
    void setToNullIsDisabledOnAFinalField() {
        Entity entity = inspectNew(new Satchel());
        clickOn(named("Satchel kept menu"));
        Fx.until(() -> Window.getWindows().stream()
                .flatMap(window -> window instanceof ContextMenu menu ? menu.getItems().stream() : Stream.empty())
                .anyMatch(item -> "Set to Null".equals(item.getText()) && item.isDisable()));
        type(KeyCode.ESCAPE);

        clickOn(named("Satchel loose menu")).clickOn("Set to Null");
        awaitStored(entity, "Satchel.loose", "null");
    }

    @Test
    void aListItemIsDraggedIntoPlaceAndARenamedKeyKeepsTheFocus() {
        Entity entity = inspectNew(new Bag());
        moveTo(named("Reorder Bag slots[0]")).press(MouseButton.PRIMARY).moveTo(named("Bag slots[2]"));
        release(MouseButton.PRIMARY);
        awaitStored(entity, "Bag.slots[2]", "10");

        clickOn(named("Bag stats.luck key")).write("wit").type(KeyCode.TAB);
        TextInputControl value = box("Bag stats.wit");
        Fx.until(value::isFocused);
        write("8").type(KeyCode.ENTER);
        awaitStored(entity, "Bag.stats.wit", "8");
    }

    @Test
    void globalsAreEditedAddedUnderANameAndRemoved() {
        world.global(Health.class).put(new Health());
        openAsFile();
        panel = showPanel(320, 760, () -> new GlobalsPanel(session));
        clickOn(named("Health max")).write("7").type(KeyCode.ENTER);
        awaitStored(Edit.GLOBALS, "Health.max", "7");

        clickOn(named("Add global"));
        pickBySearch("Global type search", "Health");
        awaitWords("already a global Health");
        clickOn(named("Add global"));
        TextInputControl name = box("Global name");
        Fx.run(() -> name.setText("boss"));
        pickBySearch("Global type search", "Health");
        clickOn(named("Health#boss hp")).write("9").type(KeyCode.ENTER);
        awaitStored(Edit.GLOBALS, "[\"Health#boss\"].hp", "9");
        clickOn(named("Remove Health"));
        awaitStored(Edit.GLOBALS, "Health", "absent");
    }
}
