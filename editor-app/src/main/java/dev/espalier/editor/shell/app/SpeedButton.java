package dev.espalier.editor.shell.app;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.CurrentSpeed;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.widgets.Widgets;
import java.math.BigDecimal;
import java.math.MathContext;
import javafx.css.PseudoClass;
import javafx.scene.control.MenuButton;

/** Shows the speed of the active tab's game, whichever tool has set it, and offers others. */
final class SpeedButton extends MenuButton {
    private static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");

    private final LatestSubscription watch = new LatestSubscription();

    SpeedButton(ActiveDocumentState front, DocumentCommands commands) {
        setId("speed");
        getStyleClass().addAll(Styles.FLAT, "speed");
        setMinWidth(USE_PREF_SIZE);
        setFocusTraversable(false);
        Widgets.described(this, "The game's speed");
        commands.speeds.forEach(command -> getItems().add(command.menuItem()));
        Runnable follow = () -> {
            EditorDocument document = front.document.getValue();
            boolean offered = document != null && commands.hasSpeed.get();
            Widgets.present(this, offered);
            show(1);
            // The tab's banner says why a world does not answer.
            watch.set(
                    document != null && offered
                            ? document.session().watch(new CurrentSpeed(), speed -> show(speed.scale()), error -> {})
                            : null);
        };
        front.document.subscribe(follow);
        commands.hasSpeed.subscribe(has -> follow.run());
    }

    private void show(double scale) {
        setText(text(scale));
        pseudoClassStateChanged(CHANGED, scale != 1);
    }

    static String text(double scale) {
        return new BigDecimal(scale, new MathContext(3)).stripTrailingZeros().toPlainString() + "×";
    }
}
