package dev.espalier.editor.shell.docking;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.geometry.Side;

/** How an area is divided among docks. */
sealed interface DockTree {
    /** How much room a dock has: that of its tabs alone, that of its split, or all that can be spared. */
    enum Fit {
        FOLDED,
        USUAL,
        LARGE
    }

    /** A dock. It lists only the panels that the user has put in order; the others come by their {@link PanelHome}. */
    record Leaf(String id, List<String> panels, Fit fit) implements DockTree {
        public Leaf {
            panels = List.copyOf(panels);
        }

        Leaf(String id) {
            this(id, List.of(), Fit.USUAL);
        }

        Leaf with(List<String> otherPanels) {
            return new Leaf(id, otherPanels, fit);
        }

        Leaf with(Fit otherFit) {
            return new Leaf(id, panels, otherFit);
        }
    }

    /** A part that keeps its size in pixels, at one side of a main part that takes the rest. */
    record Split(String id, Side side, int size, DockTree part, DockTree main) implements DockTree {}

    default Stream<Leaf> leaves() {
        return this instanceof Split split
                ? Stream.concat(split.part().leaves(), split.main().leaves())
                : Stream.of((Leaf) this);
    }

    /** Replaces every node, children first. */
    default DockTree map(UnaryOperator<DockTree> change) {
        return change.apply(
                this instanceof Split it
                        ? new Split(
                                it.id(),
                                it.side(),
                                it.size(),
                                it.part().map(change),
                                it.main().map(change))
                        : this);
    }

    /** The tree of the docks that pass a test. The neighbour of one that fails takes its room. */
    default Optional<DockTree> filter(Predicate<Leaf> test) {
        if (!(this instanceof Split split)) {
            return test.test((Leaf) this) ? Optional.of(this) : Optional.empty();
        }
        Optional<DockTree> part = split.part().filter(test);
        Optional<DockTree> main = split.main().filter(test);
        return part.isPresent() && main.isPresent()
                ? Optional.of(new Split(split.id(), split.side(), split.size(), part.get(), main.get()))
                : main.or(() -> part);
    }
}
