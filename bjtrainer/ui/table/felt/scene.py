"""Everything that stands on the cloth, at rest."""

from bjtrainer.ui.table.felt.box_sprites import box_sprites
from bjtrainer.ui.table.felt.cloth import Cloth, Cues
from bjtrainer.ui.table.felt.fittings import ShoeLook, TrayLook, mouth_pose, shoe_pose
from bjtrainer.ui.table.felt.hand_sprites import hand_sprites
from bjtrainer.ui.table.felt.pieces import CardLook, CutCard
from bjtrainer.ui.table.felt.plan import Plan
from bjtrainer.ui.table.felt.sprites import Layer, Pose, Scene, Sprite


def scene_of(cloth: Cloth, cues: Cues, plan: Plan) -> Scene:
    shoe = ShoeLook(cloth.pack, cloth.in_shoe, cloth.before_cut_card)
    tray = TrayLook(cloth.pack, cloth.in_tray, cues.ruler)
    tray_top, mouth = tray.top_pose(plan), mouth_pose(plan)
    scene: Scene = {
        "shoe": Sprite(shoe, shoe_pose(plan), Layer.FITTINGS),
        "tray": Sprite(tray, Pose.at(plan.tray), Layer.FITTINGS),
    }
    if cloth.cut_card_out:
        aside = Pose.at(plan.cut_card, angle=82, scale=0.56, turn=0)
        scene["cut card"] = Sprite(CutCard(), aside, Layer.CHIPS, entry=mouth)
    if cloth.burning:
        scene["burn", cloth.in_tray] = Sprite(CardLook(None), tray_top, Layer.CARDS, entry=mouth)
    return scene | box_sprites(cloth, cues, plan) | hand_sprites(cloth, cues, plan, tray_top)
