package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.function.Consumer;
import org.controlsfx.control.BreadCrumbBar;

/** The path to an entity: its nearest ancestors, each of which selects that entity. */
final class AncestorBar extends BreadCrumbBar<PathStep> {
    private static final int ANCESTORS = 3;

    private List<PathStep> path = List.of();

    AncestorBar(Consumer<String> jump) {
        setAutoNavigationEnabled(false);
        setFocusTraversable(false);
        setCrumbFactory(item -> new Crumb(item.getValue()));
        setOnCrumbAction(
                event -> jump.accept(event.getSelectedCrumb().getValue().entity()));
        Widgets.stretch(this);
        widthProperty().subscribe((before, now) -> getChildren().forEach(crumb -> ((Crumb) crumb).requestLayout()));
    }

    /** An empty path hides the bar. */
    void show(List<PathStep> now) {
        Widgets.present(this, !now.isEmpty());
        if (!now.equals(path)) {
            path = now;
            setSelectedCrumb(
                    buildTreeModel(now.stream().skip(Math.max(0, elided())).toArray(PathStep[]::new)));
        }
    }

    /** The place of the step that stands for itself and all above it; negative if every step is named. */
    private int elided() {
        return path.size() - 2 - ANCESTORS;
    }

    private final class Crumb extends BreadCrumbButton {
        Crumb(PathStep step) {
            super(step.name() == null ? "Unnamed" : step.name());
            Widgets.tip(Widgets.named(this, "Go to " + getText()), this::getAccessibleText);
            if (path.indexOf(step) == elided()) {
                setText("…");
            }
        }

        private double wholeWidth() {
            return super.computePrefWidth(-1);
        }

        /** The skin never shrinks a crumb, so the long ones share the width that the short ones leave. */
        @Override
        protected double computePrefWidth(double height) {
            double[] widths = AncestorBar.this.getChildren().stream()
                    .mapToDouble(crumb -> ((Crumb) crumb).wholeWidth())
                    .sorted()
                    .toArray();
            double room = AncestorBar.this.getWidth();
            int fitting = 0;
            while (fitting < widths.length && widths[fitting] <= room / (widths.length - fitting)) {
                room -= widths[fitting++];
            }
            return fitting == widths.length ? wholeWidth() : Math.min(wholeWidth(), room / (widths.length - fitting));
        }

        @Override
        protected double computeMinWidth(double height) {
            return 0;
        }
    }
}
