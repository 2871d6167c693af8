<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="stone" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="stone.png" trans="ff00ff" width="54" height="36"/>
 <tile id="2" type="Structure"/>
 <tile id="5" type="Open Door"/>
</tileset>
