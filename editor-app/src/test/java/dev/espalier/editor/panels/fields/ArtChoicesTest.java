package dev.espalier.editor.panels.fields;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.g2d.Animation;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.mapping.library.art.ArtKind;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedAnimation;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedRegion;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import dev.espalier.reflect.internal.mapping.library.art.TexelBox;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the picker offers for each kind of field, with the schema that libGDX's classes really have. */
class ArtChoicesTest {
    private static final ArtListing ART = new ArtListing(
            List.of(new GameTexture(1, 0, "a.png", 8, 8, 256, "RGBA8888", "", "", "", "")),
            Stream.of("b.png#bush", "a.png#walk[10]", "a.png#walk[2]")
                    .map(name -> new ListedRegion(name, name.substring(6), 1, new TexelBox(0, 0, 1, 1), false))
                    .toList(),
            List.of(new ListedAnimation("sway", List.of("b.png#bush"), 0.5)));

    static final class Look {
        TextureRegion region;
        Sprite sprite;
        Animation<TextureRegion> animation;
        Animation<String> captions;
        String id;
    }

    private static Value json(String text) {
        return JsonValueReader.parse(text.replace('\'', '"'));
    }

    private static FieldModel field(String name, String value) {
        Registry registry = new Registry();
        FieldDef declared = registry.type(Look.class).def().field(name);
        FieldFoldState folds = new FieldFoldState();
        FieldHost host = (FieldHost) Proxy.newProxyInstance(
                FieldHost.class.getClassLoader(),
                new Class<?>[] {FieldHost.class},
                (self, method, arguments) -> method.getName().equals("schema") ? registry.schema() : folds);
        FieldModel field = FieldModel.parameter(
                host, new LocalValueBinding(json(value), handle -> handle, now -> {}), name, declared);
        field.update(List.of(json(value)));
        return field;
    }

    private static Value.Struct picked(FieldModel field, String title) {
        Value value = ArtChoices.of(field, ART).stream()
                .filter(choice -> choice.title().equals(title))
                .findFirst()
                .orElseThrow()
                .change()
                .apply(field.value());
        assertThat(ArtChoices.isOtherArt(field.value(), value)).isTrue();
        var unused = field.host().schema().conform(field.kind(), value);
        return value.asStruct();
    }

    @Test
    void aRegionIsOfferedItsOwnPageFirstAndKeepsItsFlip() {
        FieldModel region = field("region", "{'$asset': 'a.png#walk[2]', 'flipY': true}");

        assertThat(ArtChoices.caption(region, null)).isEqualTo("a.png#walk[2], flipped");
        assertThat(ArtChoices.of(region, ART))
                .extracting(ArtChoices.Choice::title)
                .containsExactly("walk[2]", "walk[10]", "bush", "a.png");
        assertThat(picked(region, "bush")).isEqualTo(json("{'$asset': 'b.png#bush', 'flipY': true}"));
    }

    @Test
    void aSpriteKeepsAllButItsRegion() {
        FieldModel sprite = field("sprite", "{'texture': {'$asset': 'a.png', 'region': 'a.png#walk[2]'}, 'x': 3.0}");

        assertThat(picked(sprite, "bush"))
                .isEqualTo(json("{'texture': {'$asset': 'b.png', 'region': 'b.png#bush'}, 'x': 3.0}"));
    }

    @Test
    void anAnimationTakesOneThatTheGameKeepsOrAnAtlassNumberedRegions() {
        FieldModel animation = field("animation", "{'keyFrames': [{'$asset': 'b.png#bush'}], 'frameDuration': 0.25}");

        assertThat(ArtChoices.caption(animation, null)).isEqualTo("b.png#bush, 1 frame");
        Value.Struct walk = picked(animation, "walk");
        assertThat(walk.get("keyFrames"))
                .isEqualTo(json("[{'$asset': 'a.png#walk[2]'}, {'$asset': 'a.png#walk[10]'}]"));
        assertThat(walk.get("animationDuration").asDouble()).isEqualTo(0.5);
        assertThat(picked(field("animation", "null"), "sway")
                        .get("frameDuration")
                        .asDouble())
                .isEqualTo(0.5);
        assertThat(ArtChoices.kindOf(field("captions", "{'keyFrames': ['a']}"))).isEqualTo(ArtKind.NONE);
    }

    @Test
    void animationsOfOneCacheGoByTheirFrames() {
        ArtListing cached = new ArtListing(
                ART.textures(),
                List.of(),
                Stream.of("a.png#walk[2]", "b.png#bush")
                        .map(frame -> new ListedAnimation("cache", List.of(frame), 0.5))
                        .toList());

        assertThat(ArtChoices.of(field("animation", "null"), cached))
                .extracting(ArtChoices.Choice::title)
                .containsExactly("bush", "walk");
    }

    @Test
    void textIsOfferedTheNamesOfItsOwnSort() {
        assertThat(ArtChoices.of(field("id", "'sway'"), ART))
                .extracting(ArtChoices.Choice::title)
                .containsExactly("sway");
        assertThat(ArtChoices.of(field("id", "'bush'"), ART))
                .extracting(ArtChoices.Choice::title)
                .containsExactly("bush", "walk");
    }
}
