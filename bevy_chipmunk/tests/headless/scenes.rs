//! Components survive being stored by reflection, as scenes do it.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{GetPath, PartialReflect, TypeRegistry};
use serde::de::DeserializeSeed;

use crate::prelude::*;

fn build(game: &mut Game) -> Vec<Entity> {
    let map = TileMap::from_fn(9, 2, |column, row| row == 1 || column == 8).unwrap();
    let level =
        game.spawn((Collider::tiles(map, Vec2::splat(32.0)), Friction(0.4), Restitution(1.0)));
    let hero = Character::new(PlatformerDef::default().run_speed(99.0));
    let input = CharacterInput { run: 1.0, ..Default::default() };
    let hero = game.spawn((
        hero,
        input,
        Collider::capsule(8.0, 9.0),
        CollidingEntities::default(),
        at(90.0, 0.0),
    ));
    let pet = game.spawn((
        block(40.0, 0.0),
        Mass(3.0),
        Bullet,
        Forces::default(),
        CollisionLayers::new(3, 1),
    ));
    vec![
        level,
        hero,
        pet,
        game.spawn(Joint::new(hero, pet, ConstraintDef::pin([0.0, 0.0], [0.0, 0.0]))),
    ]
}

fn through_text(value: &dyn PartialReflect, registry: &TypeRegistry) -> Box<dyn PartialReflect> {
    let text = serde_json::to_string(&ReflectSerializer::new(value, registry)).unwrap();
    let mut reader = serde_json::Deserializer::from_str(&text);
    ReflectDeserializer::new(registry).deserialize(&mut reader).unwrap()
}

#[test]
fn a_scene_stored_as_text_plays_like_the_original() {
    let (mut original, mut loaded) = (Game::new(), Game::new());
    let entities = build(&mut original);
    original.0.register_type::<Transform>();
    let registry = original.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();

    loaded.spawn(());
    let mut ids: EntityHashMap<_> = entities.iter().map(|&old| (old, loaded.spawn(()))).collect();
    for &entity in &entities {
        for (_, component) in registry.iter_with_data::<ReflectComponent>() {
            let Some(value) = component.reflect(original.0.world().entity(entity)) else {
                continue;
            };
            let value = match value.downcast_ref::<Joint>() {
                // An `Entity` has a text only with Bevy's scenes, which are not built here.
                Some(joint) => {
                    let def = through_text(joint.reflect_path("def").unwrap(), &registry);
                    let mut blank =
                        Joint::new(joint.body_a, joint.body_b, ConstraintDef::simple_motor(0.0));
                    blank.reflect_path_mut("def").unwrap().apply(&*def);
                    Box::new(blank)
                }
                None => through_text(value.as_partial_reflect(), &registry),
            };
            let mut copy = loaded.entity(ids[&entity]);
            component.apply_or_insert_mapped(
                &mut copy,
                &*value,
                &registry,
                &mut ids,
                RelationshipHookMode::Run,
            );
        }
    }

    let digests = [&mut original, &mut loaded].map(|game| {
        game.run(60);
        assert_eq!(game.take::<PhysicsError>(), []);
        assert_eq!(game.space().constraints().len(), 1);
        PhysicsSnapshot::take(game.world()).digest()
    });
    assert_eq!(digests[0], digests[1]);
}
