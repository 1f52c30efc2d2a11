package dev.espalier.editor.shell.workbench;

import dev.espalier.editor.game.play.LiveMaps;
import dev.espalier.editor.game.play.LiveMaps.GameMapFile;
import dev.espalier.editor.ui.widgets.NoticeBanner;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Offers to open or paint a Tiled map that the game has loaded, once for each map. */
final class GameMapBanner extends NoticeBanner {
    private final LiveMaps maps;
    private final Set<String> answered = new HashSet<>();
    private @Nullable GameMapFile offered;

    GameMapBanner(LiveMaps maps, Consumer<GameMapFile> paint) {
        super("map-banner");
        this.maps = maps;
        addButtons(
                Widgets.button(Feather.FILE_TEXT, "Open the Map", () -> answer(maps::open)),
                Widgets.button(Feather.GRID, "Paint Here", () -> answer(paint)),
                Widgets.iconButton(Feather.X, "Dismiss", () -> answer(map -> {})));
        maps.maps().subscribe(all -> update());
    }

    /** A game that loads all its levels at once is not asked about again and again. */
    private void answer(Consumer<GameMapFile> action) {
        GameMapFile map = Objects.requireNonNull(offered);
        maps.maps().getValue().forEach(each -> answered.add(each.map().source()));
        update();
        action.accept(map);
    }

    private void update() {
        offered = maps.maps().getValue().stream()
                .filter(it -> it.file() != null && !answered.contains(it.map().source()))
                .findFirst()
                .orElse(null);
        setShown(offered != null);
        if (offered != null) {
            say(
                    "info",
                    Feather.MAP,
                    "The game has loaded " + offered + ".",
                    "Paint tiles here, or open it for objects and properties too. Saving " + offered.file()
                            + " updates the game's map.");
        }
    }
}
