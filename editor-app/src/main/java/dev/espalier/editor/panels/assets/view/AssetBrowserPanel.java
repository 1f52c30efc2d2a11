package dev.espalier.editor.panels.assets.view;

import static dev.espalier.editor.document.session.EditorCommand.Menu.FILE;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.PlatformKeys;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.AssetIndex;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.assets.actions.AssetFileActions;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.GridView;

/** A panel that shows a project's prefabs, or its other files, as thumbnails under their folders. */
public final class AssetBrowserPanel implements EditorPanel {
    private static final double TILE_WIDTH = 62;
    private static final double TILE_HEIGHT = 68;

    /** What the grid keeps free for its scroll bar. */
    private static final double SCROLL_BAR = 18;

    final AssetBrowserModel model;
    final ThumbnailCache thumbnails;
    private final AssetActions actions;
    private final AssetFileActions files;
    private final AssetPrompts questions;
    private final String usualHint;
    private final GridView<AssetBrowserModel.Tile> grid = new GridView<>();
    private final Set<AssetTileCell> cells = Collections.newSetFromMap(new WeakHashMap<>());
    private final TextField search = new TextField();
    private final Label hint = Widgets.hint("");
    private final Label partial = Widgets.paragraph("", "muted");
    private final VBox root = Widgets.styled(Widgets.column(new StackPane(grid, hint), search, partial), "browser");
    private final ContextMenu menu = new ContextMenu();
    private final BooleanProperty hasChoice = new SimpleBooleanProperty();
    private final List<EditorCommand> commands = new ArrayList<>();
    private final RepeatingTask watching;
    private List<Optional<?>> listedScope = List.of();

    private AssetBrowserPanel(
            AssetActions actions, AssetFileActions files, String name, Predicate<AssetFile> listed, String usualHint) {
        this.actions = actions;
        this.files = files;
        this.usualHint = usualHint;
        model = new AssetBrowserModel(listed);
        watching = FileWatcher.task(
                () -> model.assetIndex().map(AssetIndex::stamps).orElse(List.of()),
                changes -> changes.isEmpty() && listedScope.equals(actions.assetScope())
                        ? CompletableFuture.completedFuture(false)
                        : read());
        thumbnails = new ThumbnailCache(actions::types, this::paint);
        questions = new AssetPrompts(actions, () -> search);
        search.setPromptText("Search " + name.toLowerCase(Locale.ROOT));
        search.setAccessibleText(search.getPromptText());
        search.textProperty().subscribe(() -> {
            model.setSearch(search.getText());
            show();
        });
        search.setOnAction(event -> place());
        Widgets.onKey(search, Set.of(KeyCode.DOWN), () -> {
            grid.requestFocus();
            step(0);
        });
        grid.setAccessibleText(name);
        grid.setCellWidth(TILE_WIDTH);
        grid.setCellHeight(TILE_HEIGHT);
        grid.setHorizontalCellSpacing(0);
        grid.setVerticalCellSpacing(0);
        hint.visibleProperty().bind(Bindings.isEmpty(grid.getItems()));
        grid.setCellFactory(view -> {
            AssetTileCell cell = new AssetTileCell(this);
            cells.add(cell);
            return cell;
        });

        grid.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
        grid.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> menu.hide());
        grid.setOnContextMenuRequested(this::showMenu);

        VBox.setMargin(search, new Insets(6));
        root.getStylesheets().add(EditorTheme.sheet(AssetBrowserPanel.class, "assets.css"));
        String one = name.substring(0, name.length() - 1);
        commands.add(FILE.command(name + " > Rename or Move the " + one + "…", hasChoice, this::rename));
        commands.add(FILE.command(name + " > Duplicate the " + one, hasChoice, this::duplicate));
        commands.add(FILE.command(name + " > Delete the " + one + "…", hasChoice, this::delete));
        commands.add(FILE.command(name + " > Find Usages of the " + one, hasChoice, this::findUsages));
    }

    public static AssetBrowserPanel ofPrefabs(AssetActions actions, AssetFileActions files) {
        return new AssetBrowserPanel(
                actions,
                files,
                "Prefabs",
                asset -> asset.kind() == AssetFile.Kind.SCENE,
                "No prefabs yet. Select entities, and choose Entity > Prefab > Make Prefab.");
    }

    public static AssetBrowserPanel ofAssets(AssetActions actions, AssetFileActions files) {
        return new AssetBrowserPanel(
                actions,
                files,
                "Assets",
                asset -> asset.kind() != AssetFile.Kind.SCENE,
                "No assets yet. Copy images into the project's asset folder, and drag them into the viewport.");
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public List<EditorCommand> commands() {
        return commands;
    }

    @Override
    public void setShown(boolean shown) {
        watching.setRunning(shown);
        thumbnails.watching.setRunning(shown);
        show();
        if (shown) {
            actions.session().reportFailure("Could not list the files", read());
        }
    }

    private CompletableFuture<?> read() {
        listedScope = actions.assetScope();
        return actions.assetIndex().thenAccept(assetIndex -> {
            model.setAssetIndex(assetIndex);
            hint.setText(model.emptyHint(usualHint));
            partial.setText(
                    assetIndex.map(AssetIndex::complete).orElse(true) ? "" : "There are more files than are listed.");
            show();
        });
    }

    private void show() {
        if (!grid.getItems().equals(model.tiles())) {
            grid.getItems().setAll(model.tiles());
            hint.setText(model.emptyHint(usualHint));
        }
        hasChoice.set(watching.isRunning() && model.chosen().isPresent());
        paint();
    }

    private void paint() {
        if (watching.isRunning()) {
            List.copyOf(cells).forEach(AssetTileCell::paint);
        }
    }

    void choose(AssetFile asset) {
        model.choose(asset.file());
        grid.requestFocus();
        show();
    }

    private void pressed(KeyEvent key) {
        int page = columns() * Math.max(1, (int) (grid.getHeight() / TILE_HEIGHT));
        switch (key.getCode()) {
            case LEFT -> step(-1);
            case RIGHT -> step(1);
            case UP -> step(-columns());
            case DOWN -> step(columns());
            case PAGE_UP -> step(-page);
            case PAGE_DOWN -> step(page);
            case HOME -> step(-model.tiles().size());
            case END -> step(model.tiles().size());
            case F2 -> rename();
            case F12 -> findUsages();
            case ENTER -> (key.isShortcutDown() ? (Runnable) this::open : (Runnable) this::place).run();
            // These keys would otherwise reach the selected entities, although the user means the file.
            default -> {
                if (PlatformKeys.isDelete(key)) {
                    delete();
                } else if (key.getCode() == KeyCode.D && key.isShortcutDown()) {
                    duplicate();
                } else {
                    return;
                }
            }
        }
        key.consume();
    }

    private int columns() {
        return Math.max(1, (int) ((grid.getWidth() - SCROLL_BAR) / TILE_WIDTH));
    }

    private void step(int by) {
        model.step(by);
        show();
        int index = model.chosenIndex();
        if (index >= 0 && grid.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            flow.scrollTo(index / columns());
        }
        model.chosen().ifPresent(asset -> grid.setAccessibleHelp(asset.title()));
    }

    private void place() {
        model.chosen().filter(this::canPlace).ifPresent(asset -> actions.placeInView(asset.file()));
    }

    private boolean canPlace(AssetFile asset) {
        return asset.kind().canBePlaced() && actions.session().editable().get();
    }

    void open() {
        model.chosen().filter(asset -> asset.kind().holdsLinks()).ifPresent(asset -> actions.open(asset.file()));
    }

    private void rename() {
        model.chosen().ifPresent(asset -> rename(asset.file()));
    }

    private void rename(Path file) {
        Path top = model.assetIndex().orElseThrow().folder();
        questions.move(
                file,
                model.pathOf(file),
                path -> moved(top.resolve(path.strip()).normalize()));
    }

    private void duplicate() {
        model.chosen()
                .ifPresent(asset -> actions.session()
                        .reportFailure(
                                "Could not duplicate " + asset.title(),
                                files.duplicate(asset.file()).thenAccept(this::moved)));
    }

    private void delete() {
        model.chosen()
                .ifPresent(asset -> actions.session()
                        .reportFailure(
                                "Could not delete " + asset.title(),
                                files.delete(asset.file(), nothingElse -> true).thenCompose(deleted -> read())));
    }

    private void moved(Path to) {
        model.choose(to);
        actions.session().reportFailure("Could not list the files", read());
    }

    void moveInto(Path file, Path folder) {
        Path to = folder.resolve(file.getFileName());
        actions.session()
                .reportFailure(
                        "Could not move " + file.getFileName(),
                        actions.move(file, model.pathOf(to)).thenRun(() -> moved(to)));
    }

    private void findUsages() {
        model.chosen().ifPresent(asset -> findUsages(asset.file()));
    }

    private void findUsages(Path file) {
        questions.findUsages(model.assetIndex().orElseThrow().folder(), file);
    }

    private void showMenu(ContextMenuEvent request) {
        model.chosen()
                .ifPresent(asset -> showMenu(
                        request,
                        item("Place in the View", "Enter", canPlace(asset), this::place),
                        item("Open", "Shortcut+Enter", asset.kind().holdsLinks(), this::open),
                        item("Rename or Move…", "F2", true, this::rename),
                        item("Duplicate", "Shortcut+D", true, this::duplicate),
                        item("Delete…", "Delete", true, this::delete),
                        item("Find Usages", "F12", true, this::findUsages)));
    }

    void showFolderMenu(Path folder, ContextMenuEvent request) {
        showMenu(
                request,
                Widgets.item("Rename or Move the Folder…", !model.pathOf(folder).isEmpty(), () -> rename(folder)),
                Widgets.item("Find Usages", true, () -> findUsages(folder)));
    }

    private void showMenu(ContextMenuEvent request, MenuItem... items) {
        menu.getItems().setAll(items);
        menu.show(grid.getScene().getWindow(), request.getScreenX(), request.getScreenY());
        request.consume();
    }

    private static MenuItem item(String text, String keys, boolean enabled, Runnable action) {
        MenuItem item = Widgets.item(text, enabled, action);
        item.setAccelerator(KeyCombination.valueOf(keys));
        return item;
    }
}
