package dev.espalier.editor.panels.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ClusterStatus;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldClusters;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.ClusterActions;
import dev.espalier.editor.panels.fields.FieldFoldState;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Relations, kinds, clusters and disabled state through the inspector's view-models. */
class FeatureEditingTest extends InspectorFixture {
    record Likes(int amount) {}

    private final Entity ann = world.spawn(7).rename("Ann").entity();
    private final Entity bob = world.spawn(8).rename("Bob").under(ann).entity();
    private SelectionFollower follower;

    @BeforeEach
    void open() {
        world.registry().type(Likes.class);
        openAsFile();
        follower = Fx.get(() -> new SelectionFollower(session, new NoPrefabFiles(), new FieldFoldState(), next -> {}));
        afterwards(follower::close);
        Fx.run(() -> follower.setShown(true));
        inspect(ann);
    }

    private void inspect(Entity entity) {
        select(entity);
        Fx.until(() -> now().subjects().entities().equals(handles(entity))
                && now().absence().isEmpty());
    }

    private InspectionModel now() {
        return follower.current();
    }

    private RelationsModel.Entry onlyEntry() {
        Fx.until(() -> now().relations().entries().size() == 1);
        return Fx.get(() -> now().relations().entries().get(0));
    }

    @Test
    void aPairIsPickedEditedSeenFromItsTargetRemovedThereAndUndone() {
        List<String> picked = new ArrayList<>();
        Fx.await(() -> now().relations().relations(List.of(), "Lik", picked::add))
                .options()
                .get(0)
                .pick()
                .run();
        Fx.await(() -> now().relations().targets("bo", picked::add))
                .options()
                .get(0)
                .pick()
                .run();
        Fx.run(() -> now().relations().add(picked.get(0), picked.get(1)));
        FieldModel data = onlyEntry().data();
        Fx.run(() -> data.children().shown().get(0).set(Value.of(4)));
        awaitStored(ann, "RelationPairs.pairs[0].data.amount", "4");
        assertThat(Fx.get(() -> now().components()))
                .extracting(ComponentModel::name)
                .containsExactly("Integer");

        inspect(bob);
        RelationsModel.Entry incoming = onlyEntry();
        assertThat(incoming.incoming()).isTrue();
        assertThat(Fx.get(() -> now().relations().title(incoming.link().source())))
                .isEqualTo("Ann");
        Fx.run(() -> now().relations().remove(incoming.link()));
        awaitSteps("Add Likes(Bob)", "Set Likes(Bob) amount", "Remove Likes");
        Fx.until(() -> now().relations().entries().isEmpty());
        undo();
        awaitStored(ann, "RelationPairs.pairs[0].data.amount", "4");
        undo();
        awaitStored(ann, "RelationPairs.pairs[0].data.amount", "0");
    }

    @Test
    void disablingReachesTheSubtreeAndShowsInTheHierarchysRows() {
        Fx.run(() -> now().components().get(0).setEnabled(false));
        Fx.until(() -> now().components().get(0).badge().equals("disabled"));
        Fx.run(() -> now().traits().setEnabled(false));
        Fx.until(() -> now().traits().enabled() == EntityTraitsModel.Share.NONE);
        assertThat(Fx.await(() -> session.call(new WorldChildren(ann.toString(), 0, 9)))
                        .rows())
                .extracting(ChildRow::state)
                .containsExactly("disabled");
        undo();
        awaitStored(bob, "EntityDisabled", "absent");
        undo();
        awaitStored(ann, "ComponentsDisabled", "absent");
    }

    @Test
    void anEntityGetsAKindAndAClusterWhichUnloadsAndLoads() {
        Fx.run(() -> now().traits()
                .options(BuiltInComponent.KIND, List.of(), "Wolf")
                .get(0)
                .pick()
                .run());
        Fx.run(() -> now().traits().assign(BuiltInComponent.CLUSTER, "dark cave"));
        awaitStored(ann, "InCluster.name", "\"dark cave\"");
        assertThat(Fx.await(() -> now().traits().known(BuiltInComponent.KIND))).containsExactly("Wolf");
        Fx.run(() -> ClusterActions.setLoaded(session, "dark cave", false));
        Fx.until(() -> now().traits().unloaded() == EntityTraitsModel.Share.ALL
                && now().components().isEmpty());
        assertThat(Fx.await(() -> session.call(new WorldClusters())))
                .containsExactly(new ClusterStatus("dark cave", 2, 2, 0));
        Fx.run(() -> now().traits().load());
        awaitStored(ann, "OfKind.name", "\"Wolf\"");
        awaitSteps("Set kind to Wolf", "Set cluster to dark cave", "Unload dark cave", "Load");
    }
}
