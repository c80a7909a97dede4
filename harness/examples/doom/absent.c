// Stands in for the parts of Doom that are not built: sound, drawing, menus and the command line.
// It includes none of their headers, so that one form serves whatever a function's arguments are.

#define DOES_NOTHING(function) \
  int function(void) { return 0; }

// clang-format off
DOES_NOTHING(AM_Stop) DOES_NOTHING(AM_Ticker) DOES_NOTHING(D_AdvanceDemo)
DOES_NOTHING(D_NonVanillaPlayback) DOES_NOTHING(D_PageTicker) DOES_NOTHING(F_StartFinale)
DOES_NOTHING(F_Ticker) DOES_NOTHING(HU_Start) DOES_NOTHING(HU_Ticker)
DOES_NOTHING(I_ConsoleStdout) DOES_NOTHING(I_GetMemoryValue) DOES_NOTHING(I_GetTime)
DOES_NOTHING(I_Quit) DOES_NOTHING(I_Tactile) DOES_NOTHING(M_CheckParm)
DOES_NOTHING(M_CheckParmWithArgs) DOES_NOTHING(M_ParmExists) DOES_NOTHING(R_DrawColumn)
DOES_NOTHING(R_DrawColumnLow) DOES_NOTHING(R_DrawFuzzColumn) DOES_NOTHING(R_DrawFuzzColumnLow)
DOES_NOTHING(R_DrawSpan) DOES_NOTHING(R_DrawSpanLow) DOES_NOTHING(R_DrawTranslatedColumn)
DOES_NOTHING(R_DrawTranslatedColumnLow) DOES_NOTHING(R_FillBackScreen) DOES_NOTHING(R_InitBuffer)
DOES_NOTHING(R_InitSprites) DOES_NOTHING(ST_Start) DOES_NOTHING(ST_Ticker)
DOES_NOTHING(S_PauseSound) DOES_NOTHING(S_ResumeSound) DOES_NOTHING(S_Start)
DOES_NOTHING(S_StartSound) DOES_NOTHING(S_StopSound) DOES_NOTHING(StatCopy)
DOES_NOTHING(V_BeginRead) DOES_NOTHING(V_ScreenShot) DOES_NOTHING(WI_End)
DOES_NOTHING(WI_Start) DOES_NOTHING(WI_Ticker) DOES_NOTHING(W_CloseFile)
    // clang-format on

    int automapactive,
    fastparm, gametic, key_demo_quit, menuactive, nomonsters, numsprites, pspriteiscale,
    pspritescale, respawnparm, scaledviewwidth, viewheight, viewwidth, wipegamestate;
int ticdup = 1;
int distscale[320], yslope[200];
short screenheightarray[320];
void *myargv, *netcmds, *savegamedir, *sprites;
const char* player_names[4] = {"", "", "", ""};
