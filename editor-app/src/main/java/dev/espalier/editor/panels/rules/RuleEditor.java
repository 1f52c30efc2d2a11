package dev.espalier.editor.panels.rules;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.rules.LayerTiler;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.editor.panels.rules.RuleEditorModel.Place;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The list of a layer's rules, and in its place the page of one rule, one group or the layer's settings. */
public final class RuleEditor extends BorderPane {
    private enum Page {
        LIST,
        CHOSEN,
        LAYER
    }

    private final RuleEditorModel model;
    private final RuleList list;
    private final RulePatternEditor pattern;
    private final RuleTilesEditor tiles;
    private final RuleForm<TileRule> options;
    private final RuleSettingsPages settings;
    private final Label title = Widgets.stretch(Widgets.label("", Styles.TEXT_BOLD));
    private final Label layerTitle = Widgets.stretch(Widgets.label("", Styles.TEXT_BOLD));
    private final Label problem = Widgets.paragraph("", Styles.DANGER, "rule-note");
    private final Button previous = Widgets.iconButton(Feather.CHEVRON_UP, "Previous rule", () -> browse(-1));
    private final Button next = Widgets.iconButton(Feather.CHEVRON_DOWN, "Next rule", () -> browse(1));
    private final Button duplicate;
    private final Button delete;
    private final HBox listBar;
    private final HBox pageBar;
    private final Node rulePage;
    private final Node groupPage;
    private final Node layerPage;
    private Page page = Page.LIST;
    private @Nullable TileRules checked;

    public RuleEditor(RuleEditorModel model) {
        this.model = model;
        list = new RuleList(model, () -> go(Page.CHOSEN));
        pattern = new RulePatternEditor(model);
        tiles = new RuleTilesEditor(model);
        options = RuleOptions.form(model);
        settings = new RuleSettingsPages(model);
        duplicate =
                changing(Feather.COPY, "Duplicate", () -> model.duplicate(Objects.requireNonNull(model.chosen.get())));
        delete = changing(Feather.TRASH_2, "Delete", () -> model.remove(Objects.requireNonNull(model.chosen.get())));
        ToggleButton pick = Widgets.styled(new ToggleButton(null, new FontIcon(Feather.CROSSHAIR)), Styles.FLAT);
        pick.selectedProperty().bindBidirectional(model.picking);
        listBar = Widgets.row(
                "rule-bar",
                layerTitle,
                changing(Feather.PLUS, "Add a rule", () -> {
                    model.addRule();
                    go(Page.CHOSEN);
                }),
                changing(Feather.FOLDER_PLUS, "Add a group", () -> {
                    model.addGroup();
                    go(Page.CHOSEN);
                }),
                Widgets.described(pick, "Find the rule of a cell"),
                Widgets.iconButton(Feather.SETTINGS, "Seed, biomes and value groups", () -> go(Page.LAYER)));
        pageBar = Widgets.row(
                "rule-bar",
                Widgets.iconButton(Feather.ARROW_LEFT, "Back to the rules", () -> go(Page.LIST)),
                title,
                previous,
                next,
                duplicate,
                delete);
        rulePage = rulePage();
        groupPage = scrolled(settings.group.grid);
        layerPage = scrolled(settings.layer);
        List.of(pattern, tiles, options.grid, settings.group.grid, settings.layer)
                .forEach(part -> Widgets.enabledWhile(part, model.session.editable()));
        setBottom(problem);
        setMinSize(0, 0);
        getStyleClass().add("rule-editor");
        getStylesheets().add(EditorTheme.sheet(RuleEditor.class, "rules.css"));
        // The window would delete the selected entity, which is the layer.
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.DELETE || key.getCode() == KeyCode.BACK_SPACE) {
                key.consume();
            }
        });
        model.onChange(this::update);
    }

    private Button changing(Ikon icon, String name, Runnable action) {
        return Widgets.enabledWhile(Widgets.iconButton(icon, name, action), model.session.editable());
    }

    private static Node scrolled(Region content) {
        ScrollPane scroller = new ScrollPane(Widgets.styled(content, "rule-page"));
        scroller.setFitToWidth(true);
        return scroller;
    }

    private Node rulePage() {
        BorderPane lower = new BorderPane();
        lower.setMinHeight(0);
        ObjectProperty<Node> part = lower.centerProperty();
        part.set(Widgets.styled(tiles, "rule-page"));
        HBox switcher = Widgets.row(
                "rule-switcher",
                Widgets.stretch(Widgets.selector(new ToggleButton("Tiles to place"), part, tiles, part::set)),
                Widgets.stretch(
                        Widgets.selector(new ToggleButton("Options"), part, scrolled(options.grid), part::set)));
        Label advice =
                Widgets.paragraph("Click to require the value, and right-click to forbid it.", "muted", "rule-note");
        return Widgets.column(lower, Widgets.styled(pattern, "rule-page"), advice, switcher);
    }

    private void go(Page wanted) {
        // A box that is left confirms its text, which must happen while its own rule is still the chosen one.
        requestFocus();
        page = wanted;
        update();
        if (getCenter() != null) {
            FocusTraversal.enter(getCenter());
        }
    }

    private void browse(int by) {
        model.chosen.set(model.order().get(model.order().indexOf(model.chosen.get()) + by));
    }

    private void update() {
        if (!model.isReady()) {
            page = Page.LIST;
            setTop(null);
            setCenter(null);
            problem.setText("");
            return;
        }
        TileRules.Group group = model.group();
        TileRule rule = model.rule();
        Place chosen = model.chosen.get();
        boolean gone = group == null || (rule == null && chosen != null && chosen.rule() != null);
        page = page == Page.CHOSEN && gone ? Page.LIST : page;
        setTop(page == Page.LIST ? listBar : pageBar);
        List.of(previous, next).forEach(it -> Widgets.present(it, page == Page.CHOSEN && rule != null));
        List.of(duplicate, delete).forEach(it -> Widgets.present(it, page == Page.CHOSEN));
        if (page == Page.LAYER) {
            title.setText(model.target().name());
            settings.showLayer();
            setCenter(layerPage);
        } else if (page == Page.LIST || group == null) {
            layerTitle.setText("Rules of " + model.target().name());
            setCenter(list);
            list.show();
        } else if (rule == null) {
            title.setText(group.name);
            settings.group.show(group);
            setCenter(groupPage);
        } else {
            int position = model.order().indexOf(chosen);
            title.setText(group.name + " · " + (group.rules.indexOf(rule) + 1) + " of " + group.rules.size());
            previous.setDisable(position == 0);
            next.setDisable(position == model.order().size() - 1);
            pattern.show(rule);
            tiles.show(rule);
            options.show(rule);
            setCenter(rulePage);
        }
        if (!model.rules().equals(checked)) {
            checked = model.rules();
            problem.setText(LayerTiler.brokenRules(checked).stream().findFirst().orElse(""));
        }
    }
}
