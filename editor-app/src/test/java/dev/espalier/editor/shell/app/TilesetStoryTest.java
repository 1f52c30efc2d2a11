package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.draw.TileCollider;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.testing.Audit;
import dev.espalier.editor.testing.Fx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.collections.ListChangeListener;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.stage.Window;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The tutorial and its sheet, by mouse and keys in the whole window. It also takes the tutorial's pictures. */
class TilesetStoryTest extends LevelWindowTest {
    private static final int TILE = 16;
    private static final int COLUMNS = 12;
    private static final int TORCH = 48;

    /** Every press of a button or a key but a modifier, in any window. */
    private final AtomicInteger gestures = new AtomicInteger();

    @Override
    LayoutPreset layoutOfFiles() {
        return LayoutPreset.DESIGN;
    }

    @BeforeEach
    void bringTheSheet() throws IOException {
        folder = Files.createDirectory(folder.resolve("cave"));
        Files.copy(Path.of("..", "docs", "images", "cave.png"), folder.resolve("cave.png"));
    }

    private void countGestures() {
        Consumer<Window> counting = it -> {
            it.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> gestures.incrementAndGet());
            it.addEventFilter(
                    KeyEvent.KEY_PRESSED,
                    key -> gestures.addAndGet(key.getCode().isModifierKey() ? 0 : 1));
        };
        ListChangeListener<Window> opened = change -> {
            while (change.next()) {
                change.getAddedSubList().forEach(counting);
            }
        };
        Fx.run(() -> {
            counting.accept(stage);
            Window.getWindows().addListener(opened);
        });
        afterwards(() -> Window.getWindows().removeListener(opened));
    }

    @Test
    void aBareSheetBecomesARoomWithTerrainCollisionAndTorchesInUnderThirtyGestures() throws IOException {
        countGestures();
        Path room = folder.resolve("room.scene.json");
        cutTheSheet(room);
        setUpTheTileset();
        paintTheRoom();

        assertThat(gestures).as("the tutorial's count").hasValue(27);
        Fx.patiently().untilAsserted(() -> checkAsAGame(room));
    }

    private void cutTheSheet(Path room) throws IOException {
        push(KeyCode.SHORTCUT, KeyCode.N);
        inFront("Untitled");
        prompts.files.add(room);
        push(KeyCode.SHORTCUT, KeyCode.S);
        inFront("room.scene.json");
        click(labelled("Tiles"));
        click(labelled("New tile layer"));
        click(labelled("New tileset…"));
        Node create = Fx.present(() -> lookup((Node it) ->
                        it instanceof Button button && "Create".equals(button.getText()) && !button.isDisabled())
                .tryQuery());
        screenshot(create, "new-tileset");
        assertThat(Fx.get(() -> Audit.of(create.getScene().getWindow()))).isEmpty();
        click(create);
        named("Tile palette");
        Fx.run(stage::requestFocus);
    }

    private void setUpTheTileset() throws IOException {
        click(whenEnabled(named("Edit tileset")));
        inFront("cave.tileset.json");
        pull(point(whenEnabled(named("47 tiles in 12 columns"))).query(), onSheet(0));
        seen("All 47 cases have a tile.");
        picture("tutorial-template");
        click(labelled("Animation"));
        pull(onSheet(TORCH), onSheet(TORCH + 3));
        click(labelled("Animate these tiles"));
        named("Milliseconds of frame 4");
        picture("tutorial-animation");
        save();
    }

    private void paintTheRoom() throws IOException {
        click(tab("room.scene.json"));
        click(labelled("Ground"));
        seen("1  Ground");
        findTheOrigin();
        push(KeyCode.U);
        stroke(-10, -6, 9, 5);
        press(KeyCode.SHIFT);
        stroke(-9, -5, 8, 3);
        release(KeyCode.SHIFT);
        stroke(-6, 0, -3, 0);
        stroke(0, -2, 3, -2);
        stroke(5, 2, 8, 3);
        click(seen(it -> it instanceof Button button && "Tiles".equals(button.getText())));
        click(inPalette(TORCH));
        stroke(-5, -2, -5, -2);
        stroke(6, 0, 6, 0);
        click(named("Show tile collision"));
        push(KeyCode.SHIFT, KeyCode.F);
        save();
        picture("tutorial-room");
    }

    private static void checkAsAGame(Path room) {
        try (World world = new World()) {
            Scenery scenery = Scenery.of(world);
            Archives.unpack(world, ArchiveSource.of(room));
            Entity layer = world.view(TileLayer.class).single();
            TileLayer tiles = world.get(layer, TileLayer.class);

            // A ledge's ends and middle, the room's outer corner, and the inner corner where the step meets the floor.
            assertThat(Stream.of(tiles.get(-6, 0), tiles.get(-5, 0), tiles.get(-3, 0), tiles.get(9, 5), tiles.get(5, 4))
                            .flatMap(List::stream)
                            .map(Tile::id))
                    .containsExactly(37, 38, 39, 47, 17);
            assertThat(scenery.colliders(layer, Area.EVERYWHERE)).hasSize(20 * 12 - 18 * 9 + 4 + 4 + 8);
            assertThat(scenery.colliders(layer, Area.around(8, -24, 2, 2)))
                    .extracting(TileCollider::bounds)
                    .containsExactly(new Area(0, -32, 16, -16));
            assertThat(List.of(tiles.get(-5, -2), tiles.get(6, 0))).containsOnly(List.of(Tile.of(0, TORCH)));
            assertThat(Objects.requireNonNull(scenery.tilesets(layer).get(0)).frameAt(TORCH, 250))
                    .isEqualTo(TORCH + 2);
        }
    }

    @Test
    void anExampleIsLearnedAndTheLevelHasItBeforeTheTilesetIsSaved() throws IOException {
        byte[] bare = TilesetFiles.write("Cave", new Tileset("cave.png", TILE, TILE, COLUMNS));
        Path tileset = Files.write(folder.resolve("cave.tileset.json"), bare);
        open(write("ledge.scene.json", """
                {"format": "espalier.scene", "version": 1, "entities": [{"id": "t", "name": "Floor", "components": {
                  "TileLayer": {"tilesets": [{"file": "cave.tileset.json"}], "cells": {"0,0": "37 38 38 39 . . 99"}}}}]}"""));
        click(labelled("Tiles"));
        named("Tile palette");
        EditorDocument level = front();
        Fx.patiently()
                .untilAsserted(() -> assertThat(Fx.get(() -> List.copyOf(level.findings())))
                        .extracting(DocumentFinding::message)
                        .containsExactly("The layer places tile 99, which cave lacks"));
        command("Tiles > Select a Box");
        // The view is filled by the seven cells.
        Node view = named("Viewport");
        Bounds box = Fx.get(() -> view.localToScreen(view.getLayoutBounds()));
        pull(
                new Point2D(box.getMinX() + box.getWidth() / 8, box.getCenterY() + TILE),
                new Point2D(box.getCenterX(), box.getCenterY() + TILE));
        click(labelled("Learn from selection"));

        seen("13 of 16 cases have no tile");
        Node keep = labelled("Keep");
        picture("tileset-proposal");
        UndoHistory history = session().history();
        assertThat(Fx.get(() -> history.state().getValue().steps())).isEmpty();
        click(keep);
        click(tab("ledge.scene.json"));

        labelled("Ground");
        assertThat(tileset).hasBinaryContent(bare);
    }

    @Test
    void aTilesetFromTiledOpensOnItsSheet() throws IOException {
        prompts.files.add(write("cave.tsx", """
                <tileset name="cave" tilewidth="16" tileheight="16"><image source="cave.png"/></tileset>"""));
        command("Open…");

        whenEnabled(named("47 tiles in 12 columns"));
    }

    private void inFront(String title) {
        Fx.until(() -> stage.getTitle().startsWith(title));
    }

    private void save() {
        UndoHistory history = session().history();
        Fx.until(() -> !history.state().getValue().busy());
        push(KeyCode.SHORTCUT, KeyCode.S);
        Fx.until(() -> !history.mayBeDirty());
    }

    private void picture(String name) throws IOException {
        jump(new Point2D(700, 20));
        assertThat(Fx.get(() -> Audit.of(stage))).isEmpty();
        screenshot(stage.getScene().getRoot(), name);
    }

    /** The sheet is in the middle of its view, at the zoom that the button below it shows. */
    private Point2D onSheet(int id) {
        Node sheet = named("Sheet");
        Labeled zoom = (Labeled) named("Fit the sheet in the view");
        return Fx.get(() -> {
            double side = TILE * Double.parseDouble(zoom.getText().replace("%", "")) / 100;
            int row = id / COLUMNS;
            return sheet.localToScreen(
                    sheet.getLayoutBounds().getCenterX() + (id % COLUMNS + 0.5 - COLUMNS / 2.0) * side,
                    sheet.getLayoutBounds().getCenterY() + (row - 2) * side);
        });
    }

    private Point2D inPalette(int id) {
        Node sheet = ((ScrollPane) named("Tile palette")).getContent();
        return Fx.get(() -> {
            double side = sheet.minWidth(-1) / COLUMNS;
            int row = id / COLUMNS;
            return sheet.localToScreen((id % COLUMNS + 0.5) * side, (row + 0.5) * side);
        });
    }

    /** Drags from one cell to another, and waits for the step. */
    private void stroke(int fromX, int fromY, int toX, int toY) {
        UndoHistory history = session().history();
        int before = Fx.get(() -> history.state().getValue().steps().size());
        pull(
                origin.add((fromX + 0.5) * TILE, (fromY + 0.5) * TILE),
                origin.add((toX + 0.5) * TILE, (toY + 0.5) * TILE));
        Fx.until(() -> history.state().getValue().steps().size() > before);
    }

    private Node tab(String title) {
        return seen(it -> it instanceof Label label
                && label.getStyleClass().contains("tab-label")
                && label.getText().startsWith(title));
    }

    private static Node whenEnabled(Node node) {
        Fx.until(() -> !node.isDisabled());
        return node;
    }
}
