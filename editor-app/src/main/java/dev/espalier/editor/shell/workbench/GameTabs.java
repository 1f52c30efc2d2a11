package dev.espalier.editor.shell.workbench;

import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.game.FramePanel;
import dev.espalier.editor.panels.game.GameViewPanel;
import dev.espalier.editor.panels.game.PixelExplainer;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.shell.docking.DockedPanel;
import java.util.Optional;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableIntegerValue;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The Game view and the Frame panel of a tab, which are added once its world turns out to have a window. */
final class GameTabs {
    /** Puts a panel into a dock of the workbench. */
    interface Placer {
        DockedPanel place(String title, Ikon icon, EditorPanel panel);
    }

    private final WorldSession session;
    private final DockedPanel viewportTab;
    private final ObservableValue<Optional<RecordedPicture>> recorded;
    private @Nullable DockedPanel gameTab;
    private boolean hadPicture;
    private boolean tookOver;

    GameTabs(WorldSession session, DockedPanel viewportTab, ObservableValue<Optional<RecordedPicture>> recorded) {
        this.session = session;
        this.viewportTab = viewportTab;
        this.recorded = recorded;
    }

    /** For a running game. */
    void addWhenOffered(ViewportPanel viewport, Placer centre, Placer bottom, Runnable added) {
        session.info().subscribe(info -> {
            if (gameTab == null && info.capabilities().contains(GameMessages.PICTURE)) {
                FramePanel frame = new FramePanel(session);
                DockedPanel frameTab = bottom.place("Frame", Feather.BAR_CHART_2, frame);
                PixelExplainer explainer = new PixelExplainer(session, batch -> {
                    frameTab.raise();
                    frame.showBatch(batch);
                });
                viewport.onExplainPixel((inWindow, onScreen) -> explainer.explain(viewport.node(), inWindow, onScreen));
                frame.highlighted().subscribe(batch -> viewport.outlineBatch(batch.intValue()));
                addGameView(centre, frame.highlighted(), explainer);
                added.run();
            }
        });
    }

    /** For a saved recording that has pictures. */
    void addForRecording(Placer centre) {
        addGameView(centre, new SimpleIntegerProperty(-1), new PixelExplainer(session, batch -> {}));
    }

    private void addGameView(Placer centre, ObservableIntegerValue batch, PixelExplainer explainer) {
        DockedPanel tab = centre.place("Game", Feather.MONITOR, new GameViewPanel(session, recorded, batch, explainer));
        gameTab = tab;
        recorded.subscribe(picture -> follow(tab, picture.isPresent()));
    }

    /** The viewport has no art for a recorded tick, so the Game view takes its place until the present is back. */
    private void follow(DockedPanel tab, boolean hasPicture) {
        if (hasPicture && !hadPicture) {
            tookOver = viewportTab.front().getValue();
            if (tookOver) {
                tab.raise();
            }
        } else if (!hasPicture && hadPicture && tookOver && tab.front().getValue()) {
            viewportTab.raise();
        }
        hadPicture = hasPicture;
    }
}
