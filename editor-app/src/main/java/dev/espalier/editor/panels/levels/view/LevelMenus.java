package dev.espalier.editor.panels.levels.view;

import dev.espalier.editor.document.session.PlatformKeys;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.levels.LevelActions;
import dev.espalier.editor.panels.levels.LevelKey;
import dev.espalier.editor.panels.levels.WorldLevel;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.ui.widgets.FormPopOver;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.SplitMenuButton;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The menus and keys that the World view and the Levels browser share. */
final class LevelMenus {
    private final LevelActions actions;
    private final WorldModel model;
    private final Node anchor;
    private final Consumer<LevelKey> afterMaking;
    private final ContextMenu menu = new ContextMenu();

    /** @param afterMaking is given each new level */
    LevelMenus(LevelActions actions, Node anchor, Consumer<LevelKey> afterMaking) {
        this.actions = actions;
        this.anchor = anchor;
        this.afterMaking = afterMaking;
        model = actions.model;
    }

    /** One click makes a level, and the arrow offers the templates. */
    SplitMenuButton newLevelButton(String text) {
        SplitMenuButton button = Widgets.styled(new SplitMenuButton(), "new-level");
        button.setText(text);
        button.setGraphic(new FontIcon(Feather.PLUS));
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setAccessibleText("New Level");
        button.setTooltip(new Tooltip("An empty level with the layers of this one. The arrow has templates"));
        button.setOnAction(event -> create());
        button.getItems().setAll(ways(null));
        button.setOnShowing(event -> button.getItems().setAll(ways(null)));
        return button;
    }

    void create() {
        made(actions.create(null));
    }

    private List<MenuItem> ways(@Nullable Point2D at) {
        List<MenuItem> items = new ArrayList<>();
        items.add(Widgets.item("New Level with the Same Layers", () -> made(actions.create(at))));
        if (!model.showsRooms()) {
            items.add(Widgets.item("New Level with No Layers", () -> made(actions.createBlank(at))));
            items.add(new SeparatorMenuItem());
            for (Path template : model.templates()) {
                items.add(Widgets.item(
                        "New Level from " + AssetFile.stem(template), () -> made(actions.createFrom(template, at))));
            }
            if (model.templates().isEmpty()) {
                items.add(Widgets.item("No templates: right-click a level to save one", false, () -> {}));
            }
        }
        return items;
    }

    private void made(CompletableFuture<LevelKey> making) {
        actions.session().reportFailure("Could not make the level", making.thenAccept(afterMaking));
    }

    /** Runs an action on the one chosen level. */
    Runnable onChosen(Consumer<WorldLevel> action) {
        return () -> {
            List<WorldLevel> chosen = model.chosenLevels();
            if (chosen.size() == 1) {
                action.accept(chosen.get(0));
            } else {
                actions.session().announce("Choose one level first");
            }
        };
    }

    void duplicate(WorldLevel level) {
        actions.session().reportFailure("Could not duplicate " + level.name(), actions.duplicate(level));
    }

    void rename(WorldLevel level) {
        TextField name = Widgets.named(new TextField(level.name()), "Name");
        FormPopOver.ask(
                anchor,
                "Rename " + level.name(),
                model.showsRooms() ? "" : "The world and every link to the level are updated.",
                name,
                "Rename",
                typed -> actions.rename(level, typed));
        name.selectAll();
    }

    /** Says whether the key was one of the levels'. Delete would otherwise reach the selected entities. */
    boolean pressed(KeyEvent key) {
        if (key.getCode() == KeyCode.ENTER) {
            onChosen(level -> actions.open(level.key())).run();
        } else if (key.getCode() == KeyCode.F2) {
            onChosen(this::rename).run();
        } else if (key.getCode() == KeyCode.D && key.isShortcutDown()) {
            onChosen(this::duplicate).run();
        } else if (PlatformKeys.isDelete(key)) {
            onChosen(actions::delete).run();
        } else {
            return false;
        }
        return true;
    }

    /** Shows a level's menu, or for none the ways to make one at a point of the world. */
    void show(@Nullable WorldLevel level, @Nullable Point2D at, double screenX, double screenY) {
        if (level == null) {
            menu.getItems().setAll(ways(at));
        } else {
            menu.getItems()
                    .setAll(
                            item("Open", "Enter", () -> actions.open(level.key())),
                            Widgets.item("Size, Background and Fields", () -> actions.showProperties(level.key())),
                            new SeparatorMenuItem(),
                            item("Rename…", "F2", () -> rename(level)),
                            item("Duplicate", "Shortcut+D", () -> duplicate(level)),
                            Widgets.item("Save as Template", !model.showsRooms(), () -> actions.saveAsTemplate(level)),
                            item("Delete", "Delete", () -> actions.delete(level)));
        }
        menu.show(anchor.getScene().getWindow(), screenX, screenY);
    }

    void hide() {
        menu.hide();
    }

    private static MenuItem item(String text, String keys, Runnable action) {
        MenuItem item = Widgets.item(text, action);
        item.setAccelerator(KeyCombination.valueOf(keys));
        return item;
    }
}
