package dev.espalier.editor.panels.sprites;

import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.editor.panels.viewport.mapping.GdxAtlasFile;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The regions of an atlas, in a list to search and choose from. */
final class AtlasRegionChooser {
    private final PanelList<GdxAtlasFile.Region> list =
            new PanelList<>("atlas-regions", "Regions", "No region matches.");
    private final TextField search = Widgets.textField("Find a region", "Find a region");
    final VBox pane = Widgets.column(list, search);

    private final Runnable onChange;
    private String uri = "";
    private List<GdxAtlasFile.Region> regions = List.of();
    private String problem = "";

    AtlasRegionChooser(Runnable onChange) {
        this.onChange = onChange;
        list.setPainter(
                (cell, region) -> cell.setText(region.name() + (region.index() < 0 ? "" : " " + region.index())));
        list.getSelectionModel().selectedItemProperty().subscribe(onChange);
        list.steerFrom(search, 10);
        search.textProperty().subscribe(this::listRegions);
        pane.setPrefWidth(190);
        pane.setSpacing(6);
    }

    /** Reads an atlas in the background. Any other file leaves the list empty. */
    void open(String file) {
        uri = file;
        regions = List.of();
        problem = "";
        listRegions();
        if (isOpen()) {
            var unused = UserFeedback.quietly(progress -> GdxAtlasFile.parse(LocalFileReader.bytes(file)))
                    .whenComplete((read, failure) -> {
                        if (file.equals(uri)) {
                            regions = failure == null ? read.regions() : List.of();
                            problem = failure == null ? "" : UserFeedback.describe(failure);
                            listRegions();
                        }
                    });
        }
    }

    boolean isOpen() {
        return uri.endsWith(".atlas");
    }

    /** Why the atlas could not be read, or the empty text. */
    String problem() {
        return problem;
    }

    private void listRegions() {
        String wanted = search.getText().toLowerCase(Locale.ROOT);
        list.offer(regions.stream()
                .filter(it -> it.name().toLowerCase(Locale.ROOT).contains(wanted))
                .sorted(Comparator.comparing(GdxAtlasFile.Region::name).thenComparingInt(GdxAtlasFile.Region::index))
                .toList());
        onChange.run();
    }

    /** The image of the chosen region, or the empty text. */
    String page() {
        GdxAtlasFile.Region chosen = list.getSelectionModel().getSelectedItem();
        return chosen == null ? "" : pageOf(chosen);
    }

    String pageOf(GdxAtlasFile.Region region) {
        return new AssetUriResolver(null).resolve(uri, region.page());
    }

    static BoundingRect boxOf(GdxAtlasFile.Region it) {
        boolean sideways = it.degrees() % 180 == 90;
        return BoundingRect.sized(
                it.x(), it.y(), sideways ? it.height() : it.width(), sideways ? it.width() : it.height());
    }

    List<GdxAtlasFile.Region> onPage() {
        String page = page();
        return regions.stream().filter(it -> pageOf(it).equals(page)).toList();
    }

    /** There is one whenever there is a {@link #page}. */
    GdxAtlasFile.Region chosen() {
        return list.getSelectionModel().getSelectedItem();
    }

    /** The regions with the chosen one's name, in the order of an animation. */
    List<GdxAtlasFile.Region> frames() {
        String name = chosen().name();
        return list.getItems().stream().filter(it -> it.name().equals(name)).toList();
    }

    /** Chooses the first region that a box of the page touches. */
    void chooseAt(BoundingRect box) {
        onPage().stream().filter(it -> boxOf(it).touches(box)).findFirst().ifPresent(region -> {
            search.clear();
            list.getSelectionModel().select(region);
            list.scrollTo(region);
        });
    }
}
