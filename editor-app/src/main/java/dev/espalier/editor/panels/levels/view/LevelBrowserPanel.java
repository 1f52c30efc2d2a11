package dev.espalier.editor.panels.levels.view;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.FILE;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.levels.LevelActions;
import dev.espalier.editor.panels.levels.LevelKey;
import dev.espalier.editor.panels.levels.LevelPicture;
import dev.espalier.editor.panels.levels.WorldLevel;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.SearchField;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the levels of the world by name, each with its thumbnail. */
public final class LevelBrowserPanel implements EditorPanel {
    private static final double PICTURE_WIDTH = 56;
    private static final double PICTURE_HEIGHT = 34;
    private static final PseudoClass EDITED = PseudoClass.getPseudoClass("edited");
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final int NUMBER_DIGITS = 12;

    private final LevelActions actions;
    private final WorldModel model;
    private final PanelList<WorldLevel> list = new PanelList<>("levels", "Levels", "No levels to list.");
    private final SearchField search = new SearchField("Search levels", "Search", Feather.SEARCH, text -> show());
    private final Set<LevelCell> cells = Collections.newSetFromMap(new WeakHashMap<>());
    private final BooleanProperty hasChoice = new SimpleBooleanProperty();
    private final LevelMenus menus;
    private final VBox root;
    private boolean shown;
    private boolean updating;
    private boolean asking;

    public LevelBrowserPanel(LevelActions actions) {
        this.actions = actions;
        model = actions.model;
        menus = new LevelMenus(actions, search, actions::open);
        list.getStyleClass().add("level-list");
        list.setCellFactory(view -> new LevelCell());
        list.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (menus.pressed(key)) {
                key.consume();
            }
        });
        list.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> menus.hide());
        list.setOnContextMenuRequested(request -> menus.show(
                list.getSelectionModel().getSelectedItem(), null, request.getScreenX(), request.getScreenY()));
        list.getSelectionModel().selectedItemProperty().subscribe((before, level) -> {
            if (!updating && level != null) {
                model.depth.set(level.depth());
                model.chosen.set(Set.of(level.key()));
            }
        });
        root = Widgets.column(list, Widgets.row("level-bar", search, menus.newLevelButton("New")));
        root.getStyleClass().add("level-browser");
        root.getStylesheets().add(EditorTheme.sheet(LevelBrowserPanel.class, "levels.css"));
        model.onLayout(this::show);
        model.onPicture(this::paint);
        model.chosen.subscribe(this::show);
    }

    private void show() {
        hasChoice.set(model.chosen.get().size() == 1);
        if (!shown) {
            return;
        }
        String wanted = search.getText().strip().toLowerCase(Locale.ROOT);
        List<WorldLevel> levels = model.levels().stream()
                .filter(level -> level.name().toLowerCase(Locale.ROOT).contains(wanted))
                .map(level -> Map.entry(sortKey(level.name()), level))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
        updating = true;
        if (!levels.equals(list.getItems())) {
            list.getItems().setAll(levels);
        }
        list.getSelectionModel()
                .select(IntStream.range(0, levels.size())
                        .filter(i -> model.chosen.get().contains(levels.get(i).key()))
                        .findFirst()
                        .orElse(-1));
        updating = false;
        paint();
    }

    /** Puts level-2 before level-10. */
    private static String sortKey(String name) {
        return NUMBER.matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(number ->
                        "0".repeat(Math.max(0, NUMBER_DIGITS - number.group().length())) + number.group());
    }

    private void paint() {
        if (shown) {
            List.copyOf(cells).forEach(LevelCell::paint);
        }
    }

    /** Asks once for the pictures of all the rows that a layout has filled. */
    private void askForPictures() {
        if (asking) {
            return;
        }
        asking = true;
        Platform.runLater(() -> {
            asking = false;
            Map<LevelKey, Double> wanted = new LinkedHashMap<>();
            cells.stream()
                    .filter(cell -> shown && cell.getItem() != null)
                    .sorted(Comparator.comparingInt(LevelCell::getIndex))
                    .forEach(cell -> wanted.put(cell.getItem().key(), PICTURE_WIDTH));
            model.wantPictures(this, wanted);
        });
    }

    private final class LevelCell extends ListCell<WorldLevel> {
        private final ImageView picture = new ImageView();
        private final FontIcon warning = new FontIcon(Feather.ALERT_TRIANGLE);
        private final Label name = Widgets.label("", "level-name");
        private final Label size = Widgets.label("", "muted");
        private final HBox row;

        LevelCell() {
            cells.add(this);
            setPrefWidth(0);
            picture.setFitWidth(PICTURE_WIDTH);
            picture.setFitHeight(PICTURE_HEIGHT);
            picture.setPreserveRatio(true);
            StackPane frame = Widgets.styled(new StackPane(picture, warning), "picture");
            frame.setMinSize(PICTURE_WIDTH, PICTURE_HEIGHT);
            frame.setMaxSize(PICTURE_WIDTH, PICTURE_HEIGHT);
            row = Widgets.row("level-row", frame, Widgets.stretch(new VBox(name, size)));
            setOnMouseClicked(click -> {
                if (click.getButton() == MouseButton.PRIMARY && click.getClickCount() == 2 && getItem() != null) {
                    actions.open(getItem().key());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable WorldLevel level, boolean empty) {
            super.updateItem(level, empty);
            setGraphic(level == null ? null : row);
            setAccessibleText(level == null ? null : level.name());
            paint();
        }

        void paint() {
            WorldLevel level = getItem();
            if (level == null) {
                return;
            }
            LevelPicture drawn = model.picture(level.key());
            String problem = drawn == null ? "" : drawn.problem();
            picture.setImage(drawn == null ? null : drawn.image(2 * PICTURE_WIDTH));
            warning.setVisible(!problem.isEmpty());
            name.setText(level.name());
            size.setText(drawn == null ? "" : problem.isEmpty() ? level.sizeText() : problem);
            pseudoClassStateChanged(EDITED, model.current().equals(Optional.of(level)));
            askForPictures();
        }
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public List<EditorCommand> commands() {
        return List.of(
                FILE.command("New Level", ALWAYS, menus::create),
                FILE.command("Levels > Open the Level", hasChoice, menus.onChosen(level -> actions.open(level.key()))),
                FILE.command("Levels > Duplicate the Level", hasChoice, menus.onChosen(menus::duplicate)),
                FILE.command("Levels > Delete the Level", hasChoice, menus.onChosen(actions::delete)),
                FILE.command(
                        "Levels > Size, Background and Fields",
                        ALWAYS,
                        () -> model.current()
                                .ifPresentOrElse(
                                        level -> actions.showProperties(level.key()),
                                        menus.onChosen(level -> actions.showProperties(level.key())))));
    }

    @Override
    public void setShown(boolean now) {
        shown = now;
        actions.setBrowserShown(now);
        show();
        askForPictures();
    }
}
