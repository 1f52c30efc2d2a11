package dev.espalier.editor.panels.palette;

import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.assets.view.ThumbnailCache;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.SearchField;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The panel in which a kind of entity is chosen, to be placed by each click in the viewport. */
public final class EntityPalettePanel implements EditorPanel {
    private static final int MAX_SHOWN = 300;
    private static final double MIN_BUTTON_WIDTH = 132;
    private static final double GAP = 4;

    /** The padding of the list, and room for its scroll bar. */
    private static final double MARGIN = 22;

    private final AssetActions actions;
    private final Viewport viewport;
    private final PaletteModel model;
    private final ThumbnailCache thumbnails;
    private final SearchField search = new SearchField("Search the palette", "Search", Feather.SEARCH, text -> list());
    private final VBox groups = Widgets.styled(new VBox(GAP), "groups");
    private final ScrollPane scroll = new ScrollPane(groups);
    private final Label hint = Widgets.hint("");
    private final List<PaletteButton> buttons = new ArrayList<>();
    private final VBox root;
    private @Nullable PalettePlacingTool tool;

    public EntityPalettePanel(AssetActions actions, Viewport viewport) {
        this.actions = actions;
        this.viewport = viewport;
        model = new PaletteModel(actions, viewport);
        thumbnails = new ThumbnailCache(actions::types, this::showPictures);
        scroll.setFitToWidth(true);
        scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        scroll.setAccessibleText("Palette");
        groups.setMinWidth(0);
        groups.disableProperty().bind(Bindings.not(actions.session().editable()));
        hint.setMouseTransparent(true);
        Label problem = Widgets.hiddenWhileEmpty(Widgets.paragraph("", "problem"));
        problem.textProperty().bind(model.problem);
        root = Widgets.styled(
                Widgets.column(new StackPane(scroll, hint), Widgets.row("head", search, adoptButton()), problem),
                "palette-panel");
        root.getStylesheets().add(EditorTheme.sheet(EntityPalettePanel.class, "palette.css"));
        model.entries.addListener((property, before, now) -> {
            PalettePlacingTool chosen = tool;
            if (chosen != null) {
                now.stream()
                        .filter(it -> it.content().equals(chosen.entry().content()))
                        .findFirst()
                        .ifPresentOrElse(chosen::setEntry, chosen::deactivate);
            }
            list();
        });
        list();
    }

    private Button adoptButton() {
        Button adopt = Widgets.button(Feather.DOWNLOAD, "Add to project", () -> model.adopt(false));
        adopt.setMinWidth(Region.USE_PREF_SIZE);
        Widgets.tip(
                adopt,
                () -> "Saves the definitions of "
                        + model.unadopted
                                .get()
                                .map(Path::getFileName)
                                .map(Path::toString)
                                .orElse("the map")
                        + " as types and prefabs, for every level. With no project, the prefabs go beside this file.");
        model.unadopted.subscribe(map -> Widgets.present(adopt, map.isPresent()));
        return adopt;
    }

    private void list() {
        String wanted = search.getText().strip().toLowerCase(Locale.ROOT);
        List<PaletteEntry> matching = model.entries.get().stream()
                .filter(it ->
                        (it.group() + " " + it.name()).toLowerCase(Locale.ROOT).contains(wanted))
                .toList();
        buttons.clear();
        groups.getChildren().clear();
        Map<String, TilePane> panes = new HashMap<>();
        for (PaletteEntry entry : matching.subList(0, Math.min(matching.size(), MAX_SHOWN))) {
            PaletteButton button = new PaletteButton(entry);
            button.setOnAction(event -> choose(entry));
            buttons.add(button);
            panes.computeIfAbsent(entry.group(), this::addGroup).getChildren().add(button);
        }
        if (matching.size() > MAX_SHOWN) {
            groups.getChildren()
                    .add(Widgets.label("Search to see the other " + (matching.size() - MAX_SHOWN), "heading"));
        }
        hint.setText(
                model.entries.get().isEmpty()
                        ? "Prefabs, your own types and the entities that a Tiled or LDtk map defines appear here."
                                + "\n\nDefine a type in File > Project > Component Types, or select an entity and choose"
                                + " Entity > Prefab > Make Prefab."
                        : "Nothing matches.");
        hint.setVisible(matching.isEmpty());
        showChoice();
        showPictures();
    }

    private TilePane addGroup(String title) {
        TilePane pane = new TilePane(GAP, GAP);
        pane.prefTileWidthProperty().bind(scroll.widthProperty().map(width -> {
            double room = Math.max(MIN_BUTTON_WIDTH / 2, width.doubleValue() - MARGIN) + GAP;
            return Math.floor(room / Math.max(1, Math.floor(room / (MIN_BUTTON_WIDTH + GAP)))) - GAP;
        }));
        groups.getChildren().addAll(Widgets.label(title, "heading"), pane);
        return pane;
    }

    private void choose(PaletteEntry entry) {
        if (tool != null && tool.entry().equals(entry)) {
            tool.deactivate();
            return;
        }
        PalettePlacingTool next = new PalettePlacingTool(actions, viewport, entry, () -> {
            tool = null;
            showChoice();
        });
        viewport.hold(next);
        tool = next;
        showChoice();
    }

    private void showChoice() {
        buttons.forEach(
                button -> button.setSelected(tool != null && tool.entry().equals(button.entry())));
    }

    /** The cache renders only the newest request, so the first entries are asked for last. */
    private void showPictures() {
        for (int i = buttons.size() - 1; i >= 0 && thumbnails.watching.isRunning(); i--) {
            buttons.get(i).setPicture(thumbnails.of(buttons.get(i).entry().content()));
        }
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        model.setShown(shown);
        thumbnails.watching.setRunning(shown);
        showPictures();
        if (!shown && tool != null) {
            tool.deactivate();
        }
    }
}
